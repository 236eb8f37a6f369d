#pragma once

#include <optional>
#include <string>

#include "engine/web/dom/event.h"

namespace skiff::web {

class Window;
struct CompositionEventInit;
struct EventModifierInit;
struct FocusEventInit;
struct InputEventInit;
struct UIEventInit;

// C++ makes these as script does, from the generated dictionaries. https://w3c.github.io/uievents/
class UIEvent : public Event {
  SKIFF_INTERFACE(UIEvent);

 public:
  UIEvent(std::string_view type, const UIEventInit& init);
  static UIEvent* create(std::string_view type, const UIEventInit& init) {
    return js::make<UIEvent>(type, init);
  }

  Window* view() const;
  int32_t detail() const { return detail_; }
  virtual uint32_t which() const { return which_; }
  void init_ui_event(std::string_view type, bool bubbles, bool cancelable, Window* view, int32_t detail);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<EventTarget> view_;
  int32_t detail_;
  uint32_t which_;
};

// What mouse and keyboard events share.
class EventWithModifiers : public UIEvent {
 public:
  EventWithModifiers(std::string_view type, const EventModifierInit& init);

  bool get_modifier_state(std::string_view key) const { return std::ranges::contains(held_, key); }
  bool ctrl_key() const { return get_modifier_state("Control"); }
  bool shift_key() const { return get_modifier_state("Shift"); }
  bool alt_key() const { return get_modifier_state("Alt"); }
  bool meta_key() const { return get_modifier_state("Meta"); }

 protected:
  void set_modifiers(bool control, bool alt, bool shift, bool meta);

 private:
  void hold(std::initializer_list<std::pair<std::string_view, bool>> keys);

  std::vector<std::string_view> held_;
};

class FocusEvent final : public UIEvent {
  SKIFF_INTERFACE(FocusEvent);

 public:
  using UIEvent::UIEvent;
  static FocusEvent* create(std::string_view type, const FocusEventInit& init);
};

class InputEvent final : public UIEvent {
  SKIFF_INTERFACE(InputEvent);

 public:
  InputEvent(std::string_view type, const InputEventInit& init);
  static InputEvent* create(std::string_view type, const InputEventInit& init) {
    return js::make<InputEvent>(type, init);
  }

  const std::optional<std::string>& data() const { return data_; }
  const std::string& input_type() const { return input_type_; }
  bool is_composing() const { return is_composing_; }

 private:
  std::optional<std::string> data_;
  std::string input_type_;
  bool is_composing_;
};

class CompositionEvent final : public UIEvent {
  SKIFF_INTERFACE(CompositionEvent);

 public:
  using UIEvent::UIEvent;
  static CompositionEvent* create(std::string_view type, const CompositionEventInit& init);

  const std::string& data() const { return data_; }
  void init_composition_event(std::string_view type, bool bubbles, bool cancelable, Window* view,
                              std::string data);

 private:
  std::string data_;
};

}  // namespace skiff::web
