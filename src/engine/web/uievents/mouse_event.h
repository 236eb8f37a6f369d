#pragma once

#include "engine/web/uievents/ui_event.h"

namespace skiff::web {

struct MouseEventInit;
struct PointerEventInit;
struct WheelEventInit;

// https://w3c.github.io/pointerevents/
class MouseEvent : public EventWithModifiers {
  SKIFF_INTERFACE(MouseEvent);

 public:
  MouseEvent(std::string_view type, const MouseEventInit& init);
  static MouseEvent* create(std::string_view type, const MouseEventInit& init) {
    return js::make<MouseEvent>(type, init);
  }

  double screen_x() const { return screen_x_; }
  double screen_y() const { return screen_y_; }
  double client_x() const { return client_x_; }
  double client_y() const { return client_y_; }
  int16_t button() const { return button_; }
  uint16_t buttons() const { return buttons_; }
  double x() const { return client_x_; }
  double y() const { return client_y_; }
  uint32_t which() const override { return button_ + 1; }
  void init_mouse_event(std::string_view type, bool bubbles, bool cancelable, Window* view, int32_t detail,
                        int32_t screen_x, int32_t screen_y, int32_t client_x, int32_t client_y, bool control,
                        bool alt, bool shift, bool meta, int16_t button, EventTarget* related);

  bool is_activation_event() const override { return type() == "click"_atom; }

 private:
  double screen_x_;
  double screen_y_;
  double client_x_;
  double client_y_;
  int16_t button_;
  uint16_t buttons_;
};

class PointerEvent final : public MouseEvent {
  SKIFF_INTERFACE(PointerEvent);

 public:
  PointerEvent(std::string_view type, const PointerEventInit& init);
  static PointerEvent* create(std::string_view type, const PointerEventInit& init) {
    return js::make<PointerEvent>(type, init);
  }

  int32_t pointer_id() const { return pointer_id_; }
  int32_t tilt_x() const { return tilt_x_; }
  int32_t tilt_y() const { return tilt_y_; }
  int32_t twist() const { return twist_; }
  double width() const { return width_; }
  double height() const { return height_; }
  double pressure() const { return pressure_; }
  double tangential_pressure() const { return tangential_pressure_; }
  const std::string& pointer_type() const { return pointer_type_; }
  bool is_primary() const { return is_primary_; }

 private:
  int32_t pointer_id_;
  int32_t tilt_x_;
  int32_t tilt_y_;
  int32_t twist_;
  double width_;
  double height_;
  double pressure_;
  double tangential_pressure_;
  std::string pointer_type_;
  bool is_primary_;
};

class WheelEvent final : public MouseEvent {
  SKIFF_INTERFACE(WheelEvent);

 public:
  WheelEvent(std::string_view type, const WheelEventInit& init);
  static WheelEvent* create(std::string_view type, const WheelEventInit& init) {
    return js::make<WheelEvent>(type, init);
  }

  double delta_x() const { return delta_x_; }
  double delta_y() const { return delta_y_; }
  double delta_z() const { return delta_z_; }
  uint32_t delta_mode() const { return delta_mode_; }

 private:
  double delta_x_;
  double delta_y_;
  double delta_z_;
  uint32_t delta_mode_;
};

}  // namespace skiff::web
