#include "engine/web/dom/custom_event.h"

#include "idl/custom_event_init.h"

namespace skiff::web {

CustomEvent* CustomEvent::create(std::string_view type, const CustomEventInit& init) {
  auto* event = js::make<CustomEvent>(Atom(type), event_flags(init));
  event->detail_.set(init.detail);
  return event;
}

void CustomEvent::init_custom_event(std::string_view type, bool bubbles, bool cancelable, js::Local detail) {
  if (is_dispatching()) return;
  init_event(type, bubbles, cancelable);
  detail_.set(detail);
}

void CustomEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, detail_);
  Event::Trace(visitor);
}

}  // namespace skiff::web
