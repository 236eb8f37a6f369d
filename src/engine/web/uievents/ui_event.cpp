#include "engine/web/uievents/ui_event.h"

#include "engine/web/html/window.h"
#include "idl/composition_event_init.h"
#include "idl/event_modifier_init.h"
#include "idl/focus_event_init.h"
#include "idl/input_event_init.h"

namespace skiff::web {

UIEvent::UIEvent(std::string_view type, const UIEventInit& init)
    : Event(Atom(type), event_flags(init)), view_(init.view), detail_(init.detail), which_(init.which) {}

Window* UIEvent::view() const { return static_cast<Window*>(view_.Get()); }

void UIEvent::init_ui_event(std::string_view type, bool bubbles, bool cancelable, Window* view,
                            int32_t detail) {
  if (is_dispatching()) return;
  init_event(type, bubbles, cancelable);
  view_ = view;
  detail_ = detail;
}

void UIEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, view_);
  Event::Trace(visitor);
}

EventWithModifiers::EventWithModifiers(std::string_view type, const EventModifierInit& init)
    : UIEvent(type, init) {
  set_modifiers(init.ctrl_key, init.alt_key, init.shift_key, init.meta_key);
  hold({{"AltGraph", init.modifier_alt_graph},
        {"CapsLock", init.modifier_caps_lock},
        {"Fn", init.modifier_fn},
        {"FnLock", init.modifier_fn_lock},
        {"Hyper", init.modifier_hyper},
        {"NumLock", init.modifier_num_lock},
        {"ScrollLock", init.modifier_scroll_lock},
        {"Super", init.modifier_super},
        {"Symbol", init.modifier_symbol},
        {"SymbolLock", init.modifier_symbol_lock}});
}

void EventWithModifiers::set_modifiers(bool control, bool alt, bool shift, bool meta) {
  held_.clear();
  hold({{"Control", control}, {"Alt", alt}, {"Shift", shift}, {"Meta", meta}});
}

void EventWithModifiers::hold(std::initializer_list<std::pair<std::string_view, bool>> keys) {
  for (const auto& [key, is_held] : keys)
    if (is_held) held_.push_back(key);
}

FocusEvent* FocusEvent::create(std::string_view type, const FocusEventInit& init) {
  auto* event = js::make<FocusEvent>(type, init);
  event->set_related_target(init.related_target);
  return event;
}

InputEvent::InputEvent(std::string_view type, const InputEventInit& init)
    : UIEvent(type, init), data_(init.data), input_type_(init.input_type), is_composing_(init.is_composing) {}

CompositionEvent* CompositionEvent::create(std::string_view type, const CompositionEventInit& init) {
  auto* event = js::make<CompositionEvent>(type, init);
  event->data_ = init.data;
  return event;
}

void CompositionEvent::init_composition_event(std::string_view type, bool bubbles, bool cancelable,
                                              Window* view, std::string data) {
  if (is_dispatching()) return;
  init_ui_event(type, bubbles, cancelable, view, 0);
  data_ = std::move(data);
}

}  // namespace skiff::web
