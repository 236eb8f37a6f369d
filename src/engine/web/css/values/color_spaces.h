#pragma once

#include <array>
#include <string_view>

namespace skiff::web::css {

using Channels = std::array<double, 3>;

// Those that color() accepts.
bool is_predefined_space(std::string_view space);
// `space` is one of those or a colour function's name. The result may lie outside 0 to 1.
Channels to_srgb(std::string_view space, const Channels& channels);

}  // namespace skiff::web::css
