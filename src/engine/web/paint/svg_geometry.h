#pragma once

#include "engine/web/paint/canvas.h"

// SVG's little languages. What follows an error is ignored. https://svgwg.org/svg2-draft/paths.html
namespace skiff::web::paint {

std::vector<float> parse_svg_numbers(std::string_view text);
Matrix parse_svg_transform(std::string_view text);
void add_svg_path(Canvas& canvas, std::string_view data);

}  // namespace skiff::web::paint
