#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/layout/geometry.h"

namespace skiff::web {

class MouseEvent;

struct MouseInput {
  // In the top viewport.
  layout::Point position;
  // As MouseEvent numbers them.
  int16_t button = 0;
  int click_count = 0;
  unsigned modifiers = 0;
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
  void turn_wheel(const MouseInput& input, layout::Point delta);

  Result<void> capture(Element& element, int32_t pointer_id);
  void release_capture(const Element& element);
  bool is_captured_by(const Element& element) const { return next_capture_ == &element; }

  void Trace(js::Visitor* visitor) const override;

 private:
  enum class Kind : uint8_t { Pointer, Mouse };

  Element* arrive(const MouseInput& input);
  void settle_capture(const MouseInput& input);
  void cross_to(Element* target, const MouseInput& input);
  bool fire(Kind kind, std::string_view type, Element& target, const MouseInput& input,
            Element* related = nullptr) const;

  js::Member<Document> top_;
  js::Member<Element> hovered_;
  // As it was when the mouse came: the element may since have been removed.
  std::vector<js::Member<Element>> hover_chain_;
  js::Member<Element> pressed_;
  js::Member<Element> capture_;
  js::Member<Element> next_capture_;
  uint16_t buttons_ = 0;
  // A cancelled pointerdown silences mouse events until the buttons are up.
  bool is_mouse_silenced_ = false;
};

// The deepest element at a point of the top viewport, through frames.
Element* element_at(Document& top, layout::Point position);

Result<void> set_pointer_capture(Element& element, int32_t pointer_id);
void release_pointer_capture(Element& element, int32_t pointer_id);
bool has_pointer_capture(Element& element, int32_t pointer_id);

double page_x(MouseEvent& event);
double page_y(MouseEvent& event);
double offset_x(MouseEvent& event);
double offset_y(MouseEvent& event);

}  // namespace skiff::web
