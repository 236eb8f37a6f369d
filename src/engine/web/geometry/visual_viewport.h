#pragma once

#include "engine/web/geometry/screen.h"
#include "engine/web/layout/scrolling.h"

namespace skiff::web {

// Nothing zooms, so it is the layout viewport. https://drafts.csswg.org/cssom-view/#visualViewport
class VisualViewport final : public EventTarget {
  SKIFF_INTERFACE(VisualViewport);

 public:
  explicit VisualViewport(GlobalScope& window) : window_(static_cast<Window*>(&window)) {}

  static double offset_left() { return 0; }
  static double offset_top() { return 0; }
  double scale() const { return page_scale(window_->document()); }
  double page_left() const { return layout::scroll_offset(window_->document()).x; }
  double page_top() const { return layout::scroll_offset(window_->document()).y; }
  double width() const { return inner_width(*window_); }
  double height() const { return inner_height(*window_); }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, window_);
    EventTarget::Trace(visitor);
  }

 private:
  js::Member<Window> window_;
};

inline VisualViewport* visual_viewport(Window& window) {
  return window.navigable() ? &window.supplement<VisualViewport>() : nullptr;
}

// https://w3c.github.io/screen-orientation/
class ScreenOrientation final : public EventTarget {
  SKIFF_INTERFACE(ScreenOrientation);

 public:
  static std::string_view type() {
    if (!Screen::device().orientation.empty()) return Screen::device().orientation;
    return Screen::width() >= Screen::height() ? "landscape-primary" : "portrait-primary";
  }
  static uint16_t angle() { return Screen::device().orientation_angle; }
};

inline ScreenOrientation& orientation(Screen&) {
  return GlobalScope::current().supplement<ScreenOrientation>();
}

}  // namespace skiff::web
