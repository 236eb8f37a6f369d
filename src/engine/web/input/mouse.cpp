#include "engine/web/input/mouse.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/window.h"
#include "engine/web/input/caret.h"
#include "engine/web/input/drag.h"
#include "engine/web/input/editing.h"
#include "engine/web/input/light_dismiss.h"
#include "engine/web/input/modifiers.h"
#include "engine/web/layout/queries.h"
#include "engine/web/uievents/mouse_event.h"
#include "idl/pointer_event_init.h"
#include "idl/wheel_event_init.h"

namespace skiff::web {
namespace {

using layout::Point;

constexpr int16_t right_button = 2;
// How far the mouse must move, on either axis, to start a drag.
constexpr float drag_threshold_px = 4;

// In `buttons`, the right one comes before the middle one.
uint16_t bit_of(int16_t button) { return std::array<uint16_t, 5>{1, 4, 2, 8, 16}.at(button); }

// From the element outwards, through slots, shadow roots and frames.
void collect_ancestry(Element* element, js::RootedVector<Element>& chain) {
  for (Node* node = element; node;) {
    if (node->is_element()) chain.push_back(node->as_element());
    const Navigable* frame = node->is_document() ? navigable_of(node->document()) : nullptr;
    node = frame ? frame->container() : flat_parent(*node);
  }
}

void set_along_ancestry(Element* element, ElementState state, bool on) {
  js::RootedVector<Element> chain;
  collect_ancestry(element, chain);
  for (Element* each : chain) each->set_state(state, on);
}

bool is_in_disabled_control(const Element& element) {
  for (const Node* node = &element; node && node->is_element(); node = flat_parent(*node))
    if (!node->is_html("fieldset"_atom) && is_disabled(*node->as_element())) return true;
  return false;
}

void focus_for_press(Element& target) {
  Node* node = &target;
  const auto delegates = [](const Element& element) {
    return element.attached_shadow_root() && element.attached_shadow_root()->delegates_focus();
  };
  while (node &&
         !(node->is_element() && (is_focusable(*node->as_element()) || delegates(*node->as_element()))))
    node = flat_parent(*node);
  node ? focus(*node->as_element()) : move_focus(target.document(), nullptr);
  Element* focused = target.document().focused_element;
  if (focused && !is_editable(*focused)) focused->set_state(ElementState::FocusVisible, false);
}

Element* common_ancestor(Element& a, Element& b) {
  if (&a.document() != &b.document()) return nullptr;
  js::RootedVector<Element> above_a;
  js::RootedVector<Element> above_b;
  collect_ancestry(&a, above_a);
  collect_ancestry(&b, above_b);
  const auto found = std::ranges::find_first_of(above_a, above_b);
  return found == above_a.end() ? nullptr : *found;
}

}  // namespace

Point to_frame(Document& document, Point position) {
  return layout::frame_to_top_viewport(document).inverse().value_or(layout::Matrix()).map(position);
}

void init_mouse_event(MouseEventInit& init, Element& target, const MouseInput& input, uint16_t buttons) {
  init_user_event(init, target.document().window(), input.modifiers);
  const Point client = to_frame(target.document(), input.position);
  init.client_x = std::floor(client.x);
  init.client_y = std::floor(client.y);
  init.screen_x = std::floor(input.position.x);
  init.screen_y = std::floor(input.position.y);
  init.buttons = buttons;
}

Element* element_at(Document& top, Point position) {
  Element* found = nullptr;
  for (Document* document = &top; document;) {
    const Point local = to_frame(*document, position);
    Element* hit = layout::hit_test(*document, local.x, local.y);
    if (!hit) break;
    found = hit;
    const auto* iframe = js::downcast<HTMLIFrameElement>(hit);
    document = iframe && iframe->content_frame() ? &iframe->content_frame()->document() : nullptr;
  }
  return found;
}

Mouse::Mouse(Document& top) : top_(&top) {}

Mouse& Mouse::of(Document& any_in_the_page) {
  Navigable* frame = navigable_of(any_in_the_page);
  return (frame ? frame->top().document() : any_in_the_page).supplement<Mouse>();
}

bool Mouse::fire(Kind kind, std::string_view type, Element& target, const MouseInput& input,
                 Element* related) const {
  const bool is_click = is_one_of(type, {"click", "auxclick", "contextmenu", "dblclick"});
  const bool counts_clicks = is_click || type == "mousedown" || type == "mouseup";
  if (!target.document().window() || (counts_clicks && is_in_disabled_control(target))) return true;

  // A finger has had its own pointer events.
  if (input.pointer_type == "touch" && kind == Kind::Pointer && !is_click) return true;
  PointerEventInit init;
  init_mouse_event(init, target, input, buttons_);
  if (type.ends_with("enter") || type.ends_with("leave"))
    init.bubbles = init.cancelable = init.composed = false;
  if (related && &related->document() == &target.document()) init.related_target = related;
  const bool has_button = counts_clicks || type.ends_with("down") || type.ends_with("up");
  init.button = has_button ? input.button : static_cast<int16_t>(kind == Kind::Pointer ? -1 : 0);
  init.detail = counts_clicks ? input.click_count : 0;
  init.pointer_id = input.pointer_id;
  init.pointer_type = input.pointer_type;
  init.is_primary = !is_click;
  init.pressure = buttons_ == 0 ? 0 : 0.5;
  return fire_event(
      target, kind == Kind::Pointer ? *PointerEvent::create(type, init) : *MouseEvent::create(type, init));
}

void Mouse::cross_to(Element* target, const MouseInput& input) {
  Element* previous = hovered_ && hovered_->is_connected() ? hovered_.Get() : nullptr;
  if (hovered_ == target) return;
  js::RootedVector<Element> left(hover_chain_);
  js::RootedVector<Element> entered;
  collect_ancestry(target, entered);
  hovered_ = target;
  hover_chain_.assign(entered.begin(), entered.end());
  while (!left.empty() && !entered.empty() && left.back() == entered.back()) {
    left.pop_back();
    entered.pop_back();
  }
  std::ranges::reverse(entered);
  for (Element* element : left) element->set_state(ElementState::Hover, false);
  for (Element* element : entered) element->set_state(ElementState::Hover, true);

  for (const auto [kind, device] : {std::pair(Kind::Pointer, "pointer"), std::pair(Kind::Mouse, "mouse")}) {
    if (previous) fire(kind, concat(device, "out"), *previous, input, target);
    for (Element* element : left)
      if (element->is_connected()) fire(kind, concat(device, "leave"), *element, input, target);
    if (target) fire(kind, concat(device, "over"), *target, input, previous);
    for (Element* element : entered) fire(kind, concat(device, "enter"), *element, input, previous);
  }
}

void Mouse::settle_capture(const MouseInput& input) {
  if (next_capture_ && !next_capture_->is_connected()) next_capture_ = nullptr;
  if (capture_ == next_capture_) return;
  if (Element* lost = std::exchange(capture_, next_capture_))
    fire(Kind::Pointer, "lostpointercapture", *lost, input);
  if (capture_) fire(Kind::Pointer, "gotpointercapture", *capture_, input);
}

Element* Mouse::arrive(const MouseInput& input) {
  settle_capture(input);
  Element* target = capture_ ? capture_.Get() : element_at(*top_, input.position);
  cross_to(target, input);
  return target;
}

Drag* Mouse::drag() const { return static_cast<Drag*>(drag_.Get()); }

void Mouse::forget_press() {
  set_along_ancestry(pressed_.Release(), ElementState::Active, false);
  next_capture_ = nullptr;
  may_drag_ = may_select_ = is_mouse_silenced_ = false;
  buttons_ = 0;
}

bool Mouse::try_to_drag(const MouseInput& input) {
  const Point moved = input.position - press_.position;
  if (!may_drag_ || !pressed_ || std::max(std::abs(moved.x), std::abs(moved.y)) < drag_threshold_px)
    return false;
  may_drag_ = false;
  Element& pressed = *pressed_;
  Drag* started = Drag::start(*top_, pressed, press_);
  if (!started) return false;
  drag_ = started;
  forget_press();
  fire(Kind::Pointer, "pointercancel", pressed, input);
  settle_capture(input);
  on_drag_intercepted ? on_drag_intercepted(*started) : started->move(input);
  return true;
}

Drag& Mouse::drag_or_start(const TransferData& data, unsigned operations) {
  if (!drag_) drag_ = js::make<Drag>(*top_, nullptr, data, operations);
  return *drag();
}

void Mouse::drop(const MouseInput& input) {
  if (js::Cell* ended = drag_.Release()) static_cast<Drag*>(ended)->drop(input);
}

void Mouse::cancel_drag() {
  if (js::Cell* ended = drag_.Release()) static_cast<Drag*>(ended)->cancel();
}

void Mouse::move(const MouseInput& input) {
  if (drag_) return on_drag_intercepted ? void() : drag()->move(input);
  Element* target = arrive(input);
  if (!target) return;
  fire(Kind::Pointer, "pointermove", *target, input);
  if (!is_mouse_silenced_) fire(Kind::Mouse, "mousemove", *target, input);
  if (!try_to_drag(input) && may_select_ && pressed_ && input.position != press_.position)
    extend_selection_to(*pressed_, *target, to_frame(pressed_->document(), input.position));
}

void Mouse::press(const MouseInput& input) {
  cancel_drag();
  Element* target = arrive(input);
  const bool is_first = std::exchange(buttons_, buttons_ | bit_of(input.button)) == 0;
  pressed_ = target;
  if (!target) return;
  if (input.button == 0) set_along_ancestry(target, ElementState::Active, true);
  if (!fire(Kind::Pointer, is_first ? "pointerdown" : "pointermove", *target, input) && is_first)
    is_mouse_silenced_ = true;
  const bool acts = is_mouse_silenced_ || fire(Kind::Mouse, "mousedown", *target, input);
  press_ = input;
  may_drag_ = may_select_ = acts && input.button == 0 && input.click_count <= 1;
  if (acts) focus_for_press(*target);
  if (acts && input.button == 0)
    select_at_press(*target, to_frame(target->document(), input.position), input.click_count,
                    input.modifiers & Shift);
  if (input.button == right_button) fire(Kind::Pointer, "contextmenu", *target, input);
}

void Mouse::release(const MouseInput& input) {
  if (drag_) return on_drag_intercepted ? void() : drop(input);
  Element* target = arrive(input);
  Element* pressed = pressed_.Release();
  buttons_ &= ~bit_of(input.button);
  set_along_ancestry(pressed, ElementState::Active, false);
  if (target) {
    if (target == pressed) dismiss_popovers_outside(*target);
    fire(Kind::Pointer, buttons_ == 0 ? "pointerup" : "pointermove", *target, input);
    if (!is_mouse_silenced_) fire(Kind::Mouse, "mouseup", *target, input);
  }
  Element* clicked =
      capture_ ? capture_.Get() : (target && pressed ? common_ancestor(*target, *pressed) : nullptr);
  if (buttons_ == 0) {
    is_mouse_silenced_ = false;
    next_capture_ = nullptr;
    settle_capture(input);
  }
  if (!clicked || !clicked->is_connected() || input.click_count == 0) return;
  fire(Kind::Pointer, input.button == 0 ? "click" : "auxclick", *clicked, input);
  if (input.button == 0 && input.click_count == 2) fire(Kind::Mouse, "dblclick", *clicked, input);
}

void Mouse::tap(const MouseInput& input, int32_t pointer_id) {
  MouseInput by_finger = input;
  by_finger.pointer_type = "touch";
  by_finger.pointer_id = pointer_id;
  move(by_finger);
  press(by_finger);
  release(by_finger);
}

void Mouse::turn_wheel(const MouseInput& input, Point delta) {
  Element* target = arrive(input);
  if (!target) return;
  WheelEventInit init;
  init_mouse_event(init, *target, input, buttons_);
  init.delta_x = delta.x;
  init.delta_y = delta.y;
  if (fire_event(*target, *WheelEvent::create("wheel", init))) layout::scroll_by_user(*target, delta);
}

Result<void> Mouse::capture(Element& element, int32_t pointer_id) {
  if (pointer_id != mouse_pointer_id)
    return fail(DomError::NotFound, "No active pointer with the given id is found.");
  if (!element.is_connected()) return fail(DomError::InvalidState, "The element is not connected.");
  if (buttons_ != 0) next_capture_ = &element;
  return {};
}

void Mouse::release_capture(const Element& element) {
  if (is_captured_by(element)) next_capture_ = nullptr;
}

void Mouse::Trace(js::Visitor* visitor) const {
  js::trace(visitor, top_, hovered_, hover_chain_, pressed_, drag_, capture_, next_capture_);
}

}  // namespace skiff::web
