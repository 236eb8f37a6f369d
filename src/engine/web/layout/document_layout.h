#pragma once

#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"

namespace skiff::web::layout {

// A document's current boxes and fragments.
struct DocumentLayout final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, viewport_box, pending_anchor); }

  js::Member<Box> viewport_box;
  FragmentPtr viewport;
  js::Member<Element> pending_anchor;
  ScrollAlignment anchor_alignment = ScrollAlignment::Start;
};

// Calls `listener` when the document or one above it has scrolled or may have changed. It must not run
// script.
void on_geometry_change(Document& document, void (*listener)(Document&));
void report_geometry_change(Document& document);
// Keeps a frame's viewport at its element's size though nothing asks, for `resize` and media query listeners.
void watch_frame_size(Document& document);

}  // namespace skiff::web::layout
