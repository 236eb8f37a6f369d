#pragma once

#include "engine/web/uievents/ui_event.h"

namespace skiff::web {

struct KeyboardEventInit;

// https://w3c.github.io/uievents/#interface-keyboardevent
class KeyboardEvent final : public EventWithModifiers {
  SKIFF_INTERFACE(KeyboardEvent);

 public:
  KeyboardEvent(std::string_view type, const KeyboardEventInit& init);
  static KeyboardEvent* create(std::string_view type, const KeyboardEventInit& init) {
    return js::make<KeyboardEvent>(type, init);
  }

  const std::string& key() const { return key_; }
  const std::string& code() const { return code_; }
  uint32_t location() const { return location_; }
  uint32_t char_code() const { return char_code_; }
  uint32_t key_code() const { return key_code_; }
  bool repeat() const { return repeat_; }
  bool is_composing() const { return is_composing_; }
  uint32_t which() const override { return key_code_; }
  void init_keyboard_event(std::string_view type, bool bubbles, bool cancelable, Window* view,
                           std::string key, uint32_t location, bool control, bool alt, bool shift, bool meta);

 private:
  std::string key_;
  std::string code_;
  uint32_t location_;
  uint32_t char_code_;
  uint32_t key_code_;
  bool repeat_;
  bool is_composing_;
};

}  // namespace skiff::web
