#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/paint/canvas.h"

namespace skiff::web::paint {

// Shapes, groups and <use>, in solid colours. Text, gradients, masks and filters are not drawn.
void draw_svg(Canvas& canvas, Element& svg, const Rect& viewport);

}  // namespace skiff::web::paint
