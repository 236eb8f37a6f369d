#pragma once

#include "engine/web/dom/document.h"
#include "engine/web/layout/geometry.h"

namespace skiff::web {

struct TouchPoint {
  int32_t id = 0;
  // In the top viewport.
  layout::Point position;
  layout::Size radius{1, 1};
  double angle = 0;
  double force = 1;
  unsigned modifiers = 0;
};

// The user's fingers on a top-level document and its frames: pointer and touch events, then a tap or a pan.
class Touchscreen final : public js::Cell {
 public:
  // How far a finger must move before it no longer taps.
  static constexpr float slop_px = 15;

  explicit Touchscreen(Document& top);
  static Touchscreen& of(Document& any_in_the_page);

  // The fingers that are down.
  std::vector<TouchPoint> points() const;
  // Puts a finger down, or moves it if it is down.
  void place(const TouchPoint& point);
  void lift(const TouchPoint& point, bool is_cancelled = false);

  // For pointer capture. Null if no finger has that pointer id.
  js::Member<Element>* capture_of(int32_t pointer_id);

  void Trace(js::Visitor* visitor) const override;

 private:
  struct Finger;
  enum class Gesture : uint8_t { Tap, Pan, None };

  Finger* find(int32_t id) const;
  void press(const TouchPoint& point);
  void move(Finger& finger, const TouchPoint& point);
  bool fire_pointer(std::string_view type, Element& target, const Finger& finger, int16_t button) const;
  void fire_crossing(std::string_view type, const Finger& finger) const;
  Element& settle_capture(Finger& finger, int16_t button) const;
  void end_pointer(Finger& finger, std::string_view type) const;
  bool fire_touch(std::string_view type, const Finger& finger) const;

  js::Member<Document> top_;
  std::vector<js::Member<Finger>> fingers_;
  Gesture gesture_ = Gesture::None;
  bool may_pan_ = false;
  // The mouse is 1.
  int32_t last_pointer_id_ = 1;
};

}  // namespace skiff::web
