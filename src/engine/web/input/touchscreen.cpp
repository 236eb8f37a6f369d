#include "engine/web/input/touchscreen.h"

#include <cmath>

#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/input/modifiers.h"
#include "engine/web/input/mouse.h"
#include "engine/web/layout/queries.h"
#include "engine/web/uievents/mouse_event.h"
#include "engine/web/uievents/touch_event.h"
#include "idl/pointer_event_init.h"
#include "idl/touch_event_init.h"
#include "idl/touch_init.h"

namespace skiff::web {
namespace {

using layout::Point;

constexpr int16_t no_button = -1;

// https://w3c.github.io/pointerevents/#the-touch-action-css-property
bool allows_panning(Element& target) {
  for (Node* node = &target; node && node->is_element(); node = flat_parent(*node))
    if (const css::StylePtr style = css::computed_style_of(*node->as_element());
        style && (*style)[css::Property::touch_action].is("none"_atom))
      return false;
  return true;
}

Touch* make_touch(const TouchPoint& point, Element& target) {
  const Point client = to_frame(target.document(), point.position);
  const Point in_page = client + layout::scroll_offset(target.document());
  TouchInit init;
  init.identifier = point.id;
  init.target = &target;
  std::tie(init.client_x, init.client_y) = std::pair(client.x, client.y);
  std::tie(init.page_x, init.page_y) = std::pair(in_page.x, in_page.y);
  std::tie(init.screen_x, init.screen_y) = std::pair(point.position.x, point.position.y);
  std::tie(init.radius_x, init.radius_y) = std::pair(point.radius.width, point.radius.height);
  init.rotation_angle = point.angle;
  init.force = point.force;
  return Touch::create(init);
}

}  // namespace

struct Touchscreen::Finger final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, target, capture, next_capture); }

  TouchPoint point;
  Point start;
  js::Member<Element> target;
  js::Member<Element> capture;
  js::Member<Element> next_capture;
  int32_t pointer_id = 0;
  bool is_primary = false;
  bool is_down = true;
  // Panning takes the pointer from the page, which then gets touch events alone.
  bool has_pointer = true;
  bool has_moved = false;
};

Touchscreen::Touchscreen(Document& top) : top_(&top) {}

Touchscreen& Touchscreen::of(Document& any_in_the_page) {
  Navigable* frame = navigable_of(any_in_the_page);
  return (frame ? frame->top().document() : any_in_the_page).supplement<Touchscreen>();
}

std::vector<TouchPoint> Touchscreen::points() const {
  std::vector<TouchPoint> all;
  all.reserve(fingers_.size());
  for (const Finger* finger : fingers_) all.push_back(finger->point);
  return all;
}

Touchscreen::Finger* Touchscreen::find(int32_t id) const {
  for (Finger* finger : fingers_)
    if (finger->point.id == id) return finger;
  return nullptr;
}

js::Member<Element>* Touchscreen::capture_of(int32_t pointer_id) {
  for (Finger* finger : fingers_)
    if (finger->pointer_id == pointer_id && finger->has_pointer) return &finger->next_capture;
  return nullptr;
}

bool Touchscreen::fire_pointer(std::string_view type, Element& target, const Finger& finger,
                               int16_t button) const {
  if (!target.document().window()) return true;
  PointerEventInit init;
  init_mouse_event(init, target, {.position = finger.point.position, .modifiers = finger.point.modifiers},
                   finger.is_down ? 1 : 0);
  if (type.ends_with("enter") || type.ends_with("leave"))
    init.bubbles = init.cancelable = init.composed = false;
  if (type.ends_with("capture") || type.ends_with("cancel")) init.cancelable = false;
  init.button = button;
  init.pointer_id = finger.pointer_id;
  init.pointer_type = "touch";
  init.is_primary = finger.is_primary;
  init.pressure = finger.is_down ? finger.point.force : 0;
  if (finger.is_down)
    std::tie(init.width, init.height) =
        std::pair(2 * finger.point.radius.width, 2 * finger.point.radius.height);
  return fire_event(target, *PointerEvent::create(type, init));
}

void Touchscreen::fire_crossing(std::string_view type, const Finger& finger) const {
  js::RootedVector<Element> chain;
  for (Node* node = finger.target; node && node->is_element(); node = flat_parent(*node))
    chain.push_back(node->as_element());
  if (type == "pointerenter") std::ranges::reverse(chain);
  for (Element* element : chain) fire_pointer(type, *element, finger, 0);
}

// Gives the element that the pointer's next event goes to.
Element& Touchscreen::settle_capture(Finger& finger, int16_t button) const {
  if (finger.next_capture && !finger.next_capture->is_connected()) finger.next_capture = nullptr;
  if (finger.capture != finger.next_capture) {
    if (Element* lost = std::exchange(finger.capture, finger.next_capture))
      fire_pointer("lostpointercapture", *lost, finger, button);
    if (finger.capture) fire_pointer("gotpointercapture", *finger.capture, finger, button);
  }
  Element* target = finger.capture ? finger.capture.Get() : element_at(*top_, finger.point.position);
  return target ? *target : *finger.target;
}

void Touchscreen::end_pointer(Finger& finger, std::string_view type) const {
  if (!finger.has_pointer) return;
  finger.is_down = false;
  Element& target = settle_capture(finger, 0);
  fire_pointer(type, target, finger, 0);
  finger.has_pointer = false;
  finger.next_capture = nullptr;
  settle_capture(finger, 0);
  fire_pointer("pointerout", target, finger, 0);
  fire_crossing("pointerleave", finger);
}

bool Touchscreen::fire_touch(std::string_view type, const Finger& finger) const {
  Element& target = *finger.target;
  if (!target.document().window()) return true;
  js::RootedVector<Touch> made;
  TouchEventInit init;
  init_user_event(init, target.document().window(), finger.point.modifiers);
  init.cancelable = gesture_ != Gesture::Pan && type != "touchcancel";
  init.changed_touches.push_back(made.emplace_back(make_touch(finger.point, target)));
  for (const Finger* each : fingers_) {
    if (&each->target->document() != &target.document()) continue;
    init.touches.push_back(each == &finger ? made.front()
                                           : made.emplace_back(make_touch(each->point, *each->target)));
    if (each->target == &target) init.target_touches.push_back(init.touches.back());
  }
  return fire_event(target, *TouchEvent::create(type, init));
}

void Touchscreen::place(const TouchPoint& point) {
  Finger* finger = find(point.id);
  finger ? move(*finger, point) : press(point);
}

void Touchscreen::press(const TouchPoint& point) {
  Element* target = element_at(*top_, point.position);
  if (!target) target = top_->document_element();
  if (!target) return;
  Finger& finger = *js::make<Finger>();
  finger.point = point;
  finger.start = point.position;
  finger.target = finger.next_capture = target;
  finger.pointer_id = ++last_pointer_id_;
  may_pan_ = finger.is_primary = fingers_.empty();
  gesture_ = finger.is_primary ? Gesture::Tap : Gesture::None;
  fingers_.emplace_back(&finger);
  fire_pointer("pointerover", *target, finger, 0);
  fire_crossing("pointerenter", finger);
  fire_pointer("pointerdown", *target, finger, 0);
  if (fire_touch("touchstart", finger)) return;
  gesture_ = Gesture::None;
  may_pan_ = false;
}

void Touchscreen::move(Finger& finger, const TouchPoint& point) {
  const Point previous = std::exchange(finger.point, point).position;
  if (previous == point.position) return;
  if (finger.has_pointer) fire_pointer("pointermove", settle_capture(finger, no_button), finger, no_button);
  const Point travel = finger.start - point.position;
  const float distance = std::hypot(travel.x, travel.y);
  if (gesture_ == Gesture::Tap && distance <= slop_px) return;
  if (gesture_ == Gesture::Tap) gesture_ = Gesture::None;
  const bool had_moved = std::exchange(finger.has_moved, true);
  if (!fire_touch("touchmove", finger) || !may_pan_ || !allows_panning(*finger.target)) return;
  gesture_ = Gesture::Pan;
  end_pointer(finger, "pointercancel");
  const float share = 1 - (slop_px / distance);
  layout::scroll_by_user(*finger.target,
                         had_moved ? previous - point.position : Point{travel.x * share, travel.y * share});
}

void Touchscreen::lift(const TouchPoint& point, bool is_cancelled) {
  Finger* finger = find(point.id);
  if (!finger) return;
  finger->point = point;
  if (!is_cancelled && gesture_ != Gesture::Pan) note_user_activation();
  end_pointer(*finger, is_cancelled ? "pointercancel" : "pointerup");
  std::erase(fingers_, finger);
  if (fire_touch(is_cancelled ? "touchcancel" : "touchend", *finger) && !is_cancelled &&
      gesture_ == Gesture::Tap)
    Mouse::of(*top_).tap({.position = finger->start, .click_count = 1, .modifiers = point.modifiers},
                         finger->pointer_id);
}

void Touchscreen::Trace(js::Visitor* visitor) const { js::trace(visitor, top_, fingers_); }

}  // namespace skiff::web
