#pragma once

#include "engine/web/dom/document.h"
#include "engine/web/paint/canvas.h"

namespace skiff::web::paint {

// Colours that a client lays over nodes' boxes, or over a rectangle of the viewport.
struct Highlight final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, nodes); }

  std::vector<js::Member<Node>> nodes;
  // It is filled as content and outlined as a border.
  std::optional<Rect> rect;
  Color content;
  Color padding;
  Color border;
  Color margin;
};

// A supplement of a top-level document.
struct Highlights final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, all); }

  std::vector<js::Member<Highlight>> all;
};

// In the coordinates of the viewport.
void draw_highlights(Canvas& canvas, const Document& top);

}  // namespace skiff::web::paint
