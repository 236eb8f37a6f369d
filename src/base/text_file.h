#pragma once

#include <string>
#include <string_view>

namespace skiff {

// A file as editors save it: UTF-8, or after a byte order mark also UTF-16.
std::string decode_text_file(std::string_view bytes);

}  // namespace skiff
