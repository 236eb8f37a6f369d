#pragma once

#include "engine/web/layout/fragment.h"
#include "engine/web/paint/canvas.h"

// Text and the controls that are drawn, each in its fragment's coordinates.
namespace skiff::web::paint {

void draw_text(Canvas& canvas, const layout::Fragment& text);
// Does nothing for any other element.
void draw_control(Canvas& canvas, const layout::Fragment& box, Element& control);

}  // namespace skiff::web::paint
