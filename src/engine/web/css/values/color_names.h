#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace skiff::web::css {

// 0xRRGGBB for a named or a system colour, given in lower case.
std::optional<uint32_t> find_color_name(std::string_view name);

}  // namespace skiff::web::css
