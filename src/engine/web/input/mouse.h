#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/layout/geometry.h"

namespace skiff::web {

class Drag;
class MouseEvent;
struct MouseEventInit;

inline constexpr int32_t mouse_pointer_id = 1;

struct MouseInput {
  // In the top viewport.
  layout::Point position;
  // As MouseEvent numbers them.
  int16_t button = 0;
  int click_count = 0;
  unsigned modifiers = 0;
  std::string_view pointer_type = "mouse";
  int32_t pointer_id = mouse_pointer_id;
};

// The user's mouse over a top-level document and its frames. Events come in Chromium's order, with their
// default actions. https://w3c.github.io/pointerevents/
class Mouse final : public js::Cell {
 public:
  explicit Mouse(Document& top);
  static Mouse& of(Document& any_in_the_page);

  void move(const MouseInput& input);
  void press(const MouseInput& input);
  void release(const MouseInput& input);
  // The mouse events that follow a finger's tap, and its click.
  void tap(const MouseInput& input, int32_t pointer_id);
  void turn_wheel(const MouseInput& input, layout::Point delta);

  // While there is a drag, the mouse moves that, and fires no events of its own.
  Drag* drag() const;
  void cancel_drag();
  // A driver that intercepts drags hears of each as it starts, and then moves and drops it itself.
  static inline std::function<void(Drag& drag)> on_drag_intercepted;
  // The drag that is under way, or else a new one from outside the page.
  Drag& drag_or_start(const struct TransferData& data, unsigned operations);
  void drop(const MouseInput& input);

  Result<void> capture(Element& element, int32_t pointer_id);
  void release_capture(const Element& element);
  bool is_captured_by(const Element& element) const { return next_capture_ == &element; }

  void Trace(js::Visitor* visitor) const override;

 private:
  enum class Kind : uint8_t { Pointer, Mouse };

  Element* arrive(const MouseInput& input);
  // False if the mouse has not started one.
  bool try_to_drag(const MouseInput& input);
  void forget_press();
  void settle_capture(const MouseInput& input);
  void cross_to(Element* target, const MouseInput& input);
  bool fire(Kind kind, std::string_view type, Element& target, const MouseInput& input,
            Element* related = nullptr) const;

  js::Member<Document> top_;
  js::Member<Element> hovered_;
  // As it was when the mouse came: the element may since have been removed.
  std::vector<js::Member<Element>> hover_chain_;
  js::Member<Element> pressed_;
  MouseInput press_;
  // What moving from the press may do. A cancelled mousedown allows neither.
  bool may_drag_ = false;
  bool may_select_ = false;
  js::Member<js::Cell> drag_;
  js::Member<Element> capture_;
  js::Member<Element> next_capture_;
  uint16_t buttons_ = 0;
  // A cancelled pointerdown silences mouse events until the buttons are up.
  bool is_mouse_silenced_ = false;
};

// The deepest element at a point of the top viewport, through frames.
Element* element_at(Document& top, layout::Point position);

// From the top viewport to a frame's.
layout::Point to_frame(Document& document, layout::Point position);
void init_mouse_event(MouseEventInit& init, Element& target, const MouseInput& input, uint16_t buttons);

Result<void> set_pointer_capture(Element& element, int32_t pointer_id);
void release_pointer_capture(Element& element, int32_t pointer_id);
bool has_pointer_capture(Element& element, int32_t pointer_id);

double page_x(MouseEvent& event);
double page_y(MouseEvent& event);
double offset_x(MouseEvent& event);
double offset_y(MouseEvent& event);

}  // namespace skiff::web
