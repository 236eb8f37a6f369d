#pragma once

#include <string>
#include <vector>

namespace skiff::web::layout {

// For each byte of a paragraph, and its end: whether a line may begin there.
std::vector<bool> find_line_breaks(std::string_view text);
// For each byte, its embedding level. Empty if all the text runs from left to right.
std::vector<uint8_t> find_bidi_levels(std::string_view text, bool is_rtl);
// Where the user-perceived character that begins at `at` ends.
size_t end_of_character(std::string_view text, size_t at);

}  // namespace skiff::web::layout
