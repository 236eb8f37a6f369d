#pragma once

#include <span>
#include <string_view>

namespace skiff::web::paint {

bool is_vision_deficiency(std::string_view name);
// `pixels` are rows of BGRA with no padding; `scale` is their number for each CSS pixel.
void impair(std::span<unsigned char> pixels, int width, std::string_view deficiency, double scale);

}  // namespace skiff::web::paint
