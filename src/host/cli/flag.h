#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace skiff::cli {

// One flag's name, help and effect.
struct Flag {
  using Effect = std::function<Result<void>(const std::string& value)>;

  // The values that it takes, if it takes only certain ones. Finding out may change its setting.
  std::vector<std::string> choices() const;

  std::string_view name;
  // Empty for a switch.
  std::string_view value_name;
  std::string_view help;
  Effect apply;
  // Its short form, as in -a.
  char letter = 0;
};
using Flags = std::vector<Flag>;

// Effects that store into a setting, which must outlive them.
Flag::Effect set_text(std::string& setting);
Flag::Effect set_bool(bool& setting, bool value = true);
Flag::Effect set_count(int64_t& setting, int64_t least = 0, int64_t most = INT32_MAX);
Flag::Effect set_choice(std::string& setting, std::vector<std::string_view> choices);
Flag::Effect append_to(std::vector<std::string>& setting);
// Applies an effect to each item of a comma-separated list.
Flag::Effect for_each_item(Flag::Effect effect);
// Applies an effect to the content of the file that the value names.
Flag::Effect from_file(Flag::Effect effect);

struct CommandSyntax {
  const Flag* find_flag(std::string_view flag_name) const;

  std::string_view name;
  std::string_view summary;
  // Empty when it takes none.
  std::string_view operand_name;
  // What its first operand may be, if that is one of a few words.
  std::vector<std::string_view> verbs;
  Flags own_flags;
  Flags common_flags;
};

struct ParsedCommand {
  std::vector<std::string> operands;
  std::set<std::string, std::less<>> given_flags;
  // Filled instead when --help was given.
  std::string help;
};

// Applies the flags in the order that they were given.
Result<ParsedCommand> parse_command(const CommandSyntax& syntax, std::vector<std::string> arguments);

}  // namespace skiff::cli
