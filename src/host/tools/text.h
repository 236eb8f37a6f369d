#pragma once

#include <string>
#include <string_view>

// Text as tools measure it: in code points.
namespace skiff::tools {

size_t count_characters(std::string_view text);
std::string_view first_characters(std::string_view text, size_t count);
// For comparisons that ignore case, in any script.
std::string fold_case(std::string_view text);

}  // namespace skiff::tools
