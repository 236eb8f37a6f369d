// What script asks about pointers: their capture, and where an event was.
#include <cmath>

#include "engine/web/html/window.h"
#include "engine/web/input/mouse.h"
#include "engine/web/input/touchscreen.h"
#include "engine/web/layout/queries.h"
#include "engine/web/uievents/mouse_event.h"

namespace skiff::web {
namespace {

using layout::Point;

Point page_position(MouseEvent& event) {
  const Point client{static_cast<float>(event.client_x()), static_cast<float>(event.client_y())};
  return event.view() ? client + layout::scroll_offset(event.view()->document()) : client;
}

Point offset_position(MouseEvent& event) {
  Node* target = event.target() ? event.target()->as_node() : nullptr;
  if (!target || !target->is_element() || layout::fragments_of(*target).empty()) return page_position(event);
  const layout::Fragment& box = *layout::fragments_of(*target).front();
  const Point client{static_cast<float>(event.client_x()), static_cast<float>(event.client_y())};
  return layout::placement_of(box).to_viewport.inverse().value_or(layout::Matrix()).map(client) -
         box.padding_box().origin();
}

}  // namespace

Result<void> set_pointer_capture(Element& element, int32_t pointer_id) {
  js::Member<Element>* of_finger = Touchscreen::of(element.document()).capture_of(pointer_id);
  if (!of_finger) return Mouse::of(element.document()).capture(element, pointer_id);
  *of_finger = &element;
  return {};
}

void release_pointer_capture(Element& element, int32_t pointer_id) {
  if (pointer_id == mouse_pointer_id)
    Mouse::of(element.document()).release_capture(element);
  else if (has_pointer_capture(element, pointer_id))
    *Touchscreen::of(element.document()).capture_of(pointer_id) = nullptr;
}

bool has_pointer_capture(Element& element, int32_t pointer_id) {
  if (const auto* of_finger = Touchscreen::of(element.document()).capture_of(pointer_id))
    return *of_finger == &element;
  return pointer_id == mouse_pointer_id && Mouse::of(element.document()).is_captured_by(element);
}

double page_x(MouseEvent& event) { return page_position(event).x; }
double page_y(MouseEvent& event) { return page_position(event).y; }
double offset_x(MouseEvent& event) { return std::round(offset_position(event).x); }
double offset_y(MouseEvent& event) { return std::round(offset_position(event).y); }

}  // namespace skiff::web
