#pragma once

#include <string_view>

#include "base/result.h"

namespace skiff::io {

// Writes text that may have come from a page. On a terminal, what could drive it becomes U+FFFD.
Result<void> print(int fd, std::string_view text);
// The same, ending with one newline, for text whose loss nobody could be told of.
void print_line(int fd, std::string_view text);

}  // namespace skiff::io
