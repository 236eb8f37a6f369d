#pragma once

#include <optional>
#include <string>

namespace skiff::web::layout {

// A TrueType or OpenType file as it is, or unpacked from WOFF. Nothing for any other bytes, WOFF2 among them.
std::optional<std::string> unpack_font(std::string bytes, size_t max_bytes);

}  // namespace skiff::web::layout
