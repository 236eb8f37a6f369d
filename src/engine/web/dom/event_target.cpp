#include "engine/web/dom/event_target.h"

#include "engine/web/dom/event.h"
#include "engine/web/dom/event_listeners.h"

namespace skiff::web {

EventTarget::EventTarget() = default;
EventTarget::~EventTarget() = default;

EventTarget* EventTarget::create() { return js::make<EventTarget>(); }

bool EventTarget::has_listeners(Atom type) const {
  return listeners_ && std::ranges::any_of(listeners_->all(),
                                           [type](const auto& listener) { return listener->type == type; });
}

EventListenerList& EventTarget::ensure_listeners() {
  if (!listeners_) listeners_ = js::make<EventListenerList>();
  return *listeners_;
}

void EventTarget::Trace(js::Visitor* visitor) const {
  js::trace(visitor, listeners_);
  Wrappable::Trace(visitor);
}

bool fire_event(EventTarget& target, Atom type, EventFlags flags) {
  return fire_event(target, *js::make<Event>(type, flags));
}

bool fire_event(EventTarget& target, Event& event) {
  event.set_trusted(true);
  return target.dispatch(event);
}

}  // namespace skiff::web
