#pragma once

#include "engine/web/css/style/computed_style.h"
#include "engine/web/layout/fragment.h"
#include "engine/web/paint/image_painter.h"

// Shadows, backgrounds and borders, in the box's own coordinates. https://drafts.csswg.org/css-backgrounds/
namespace skiff::web::paint {

RoundedRect border_shape(const layout::Fragment& box);

enum class ShadowSide : uint8_t { Outside, Inside };
void draw_shadows(Canvas& canvas, const layout::Fragment& box, ShadowSide side);
// Fills the clip; images are placed in `area`.
void draw_background(Canvas& canvas, ImagePainter& images, Document& document,
                     const css::ComputedStyle& style, const Rect& area);
void draw_border(Canvas& canvas, const layout::Fragment& box);

}  // namespace skiff::web::paint
