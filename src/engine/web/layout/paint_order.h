#pragma once

#include "engine/web/layout/fragment.h"

namespace skiff::web {
class Document;
}

namespace skiff::web::layout {

struct PaintItem {
  enum class Kind : uint8_t {
    // A box's or an inline's shadow, background and border.
    Decorations,
    // Text, or the inside of a replaced box.
    Content,
    // Around a stacking context whose opacity is below 1.
    BeginGroup,
    EndGroup,
    // The ::backdrop of the modal dialog in `fragment`. It covers the viewport.
    Backdrop,
  };

  Kind kind;
  const Fragment* fragment;
  Placement placement;
};

bool is_stacking_context(const Box& box);

// From back to front, without what `visibility` hides. It updates layout first, and does not enter frames.
// https://drafts.csswg.org/css-position-4/#painting-order
// With `point`, it leaves out the fragments that are not there.
std::vector<PaintItem> paint_order(Document& document, std::optional<Point> point = std::nullopt);

}  // namespace skiff::web::layout
