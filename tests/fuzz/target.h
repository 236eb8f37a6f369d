#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// What must hold of a parser for every input. `./dev fuzz` and the property tests run the same targets.
namespace skiff::fuzz {

struct Target {
  Result<void> (*check)(std::string_view input);
  // Valid inputs to start from, and those that once broke a property.
  std::vector<std::string> seeds;
  // Pieces of the syntax, between spaces.
  std::string_view words;
};

Target channel_target();
Target cookies_target();
Target css_target();
Target html_target();
Target policy_target();
Target receipts_target();
Target url_target();

Result<void> require(bool holds, std::string_view property);
Result<void> require_equal(std::string_view first, std::string_view second, std::string_view property);

// Cuts the input into pieces of 1 to 16 bytes, always in the same way.
std::vector<std::string_view> chunks_of(std::string_view input);
// Every byte but printable ASCII as \xNN, which is also how libFuzzer's dictionaries are written.
std::string escaped(std::string_view bytes);

// Checks the seeds, and then `rounds` inputs made from them, the same ones on each run. Empty if all pass.
std::string first_failure(const Target& target, int rounds);

}  // namespace skiff::fuzz
