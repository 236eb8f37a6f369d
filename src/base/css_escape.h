#pragma once

#include <string>
#include <string_view>

// Text as CSS source. https://drafts.csswg.org/cssom/#common-serializing-idioms
namespace skiff {

std::string css_identifier(std::string_view name);
// With its quotes.
std::string css_string(std::string_view text);

}  // namespace skiff
