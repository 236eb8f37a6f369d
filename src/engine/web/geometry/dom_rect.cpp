#include "engine/web/geometry/dom_rect.h"

#include "idl/dom_rect_init.h"

namespace skiff::web {

DOMRectReadOnly* DOMRectReadOnly::create(double x, double y, double width, double height) {
  return js::make<DOMRectReadOnly>(x, y, width, height);
}

DOMRectReadOnly* DOMRectReadOnly::from_rect(const DOMRectInit& other) {
  return create(other.x, other.y, other.width, other.height);
}

DOMRect* DOMRect::create(double x, double y, double width, double height) {
  return js::make<DOMRect>(x, y, width, height);
}

DOMRect* DOMRect::from_rect(const DOMRectInit& other) {
  return create(other.x, other.y, other.width, other.height);
}

DOMRectList* DOMRectList::of(std::span<const layout::Rect> rects) {
  auto* list = js::make<DOMRectList>();
  for (const layout::Rect& rect : rects) list->rects_.emplace_back(js::make<DOMRect>(rect));
  return list;
}

void DOMRectList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, rects_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
