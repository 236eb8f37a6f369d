#include "engine/web/uievents/mouse_event.h"

#include "idl/pointer_event_init.h"
#include "idl/wheel_event_init.h"

namespace skiff::web {

MouseEvent::MouseEvent(std::string_view type, const MouseEventInit& init)
    : EventWithModifiers(type, init),
      screen_x_(init.screen_x),
      screen_y_(init.screen_y),
      client_x_(init.client_x),
      client_y_(init.client_y),
      button_(init.button),
      buttons_(init.buttons) {
  set_related_target(init.related_target);
}

void MouseEvent::init_mouse_event(std::string_view type, bool bubbles, bool cancelable, Window* view,
                                  int32_t detail, int32_t screen_x, int32_t screen_y, int32_t client_x,
                                  int32_t client_y, bool control, bool alt, bool shift, bool meta,
                                  int16_t button, EventTarget* related) {
  if (is_dispatching()) return;
  init_ui_event(type, bubbles, cancelable, view, detail);
  set_modifiers(control, alt, shift, meta);
  set_related_target(related);
  screen_x_ = screen_x;
  screen_y_ = screen_y;
  client_x_ = client_x;
  client_y_ = client_y;
  button_ = button;
}

PointerEvent::PointerEvent(std::string_view type, const PointerEventInit& init)
    : MouseEvent(type, init),
      pointer_id_(init.pointer_id),
      tilt_x_(init.tilt_x.value_or(0)),
      tilt_y_(init.tilt_y.value_or(0)),
      twist_(init.twist),
      width_(init.width),
      height_(init.height),
      pressure_(init.pressure),
      tangential_pressure_(init.tangential_pressure),
      pointer_type_(init.pointer_type),
      is_primary_(init.is_primary) {}

WheelEvent::WheelEvent(std::string_view type, const WheelEventInit& init)
    : MouseEvent(type, init),
      delta_x_(init.delta_x),
      delta_y_(init.delta_y),
      delta_z_(init.delta_z),
      delta_mode_(init.delta_mode) {}

}  // namespace skiff::web
