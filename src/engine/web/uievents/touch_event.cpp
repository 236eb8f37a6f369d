#include "engine/web/uievents/touch_event.h"

#include "idl/touch_event_init.h"
#include "idl/touch_init.h"

namespace skiff::web {

Touch::Touch(const TouchInit& init)
    : identifier_(init.identifier),
      target_(init.target),
      screen_(init.screen_x, init.screen_y),
      client_(init.client_x, init.client_y),
      page_(init.page_x, init.page_y),
      radius_(init.radius_x, init.radius_y),
      rotation_angle_(init.rotation_angle),
      force_(init.force) {}

void Touch::Trace(js::Visitor* visitor) const {
  js::trace(visitor, target_);
  Wrappable::Trace(visitor);
}

void TouchList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, touches_);
  Wrappable::Trace(visitor);
}

TouchEvent::TouchEvent(std::string_view type, const TouchEventInit& init)
    : EventWithModifiers(type, init),
      touches_(js::make<TouchList>(init.touches)),
      target_touches_(js::make<TouchList>(init.target_touches)),
      changed_touches_(js::make<TouchList>(init.changed_touches)) {}

void TouchEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, touches_, target_touches_, changed_touches_);
  EventWithModifiers::Trace(visitor);
}

}  // namespace skiff::web
