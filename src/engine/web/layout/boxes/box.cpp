#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

void Box::forget_layout() {
  results.clear();
  content_widths.reset();
  inline_content.reset();
}

void Box::Trace(js::Visitor* visitor) const {
  js::trace(visitor, node, element, viewport_of, rendering, parent, children, marker);
}

Box* box_of(const Node& node) {
  if (node.is_text()) return static_cast<Box*>(node.render_data());
  const css::ElementRendering* rendering =
      node.is_element() ? css::rendering_of(*node.as_element()) : nullptr;
  return rendering ? static_cast<Box*>(rendering->box.Get()) : nullptr;
}

}  // namespace skiff::web::layout
