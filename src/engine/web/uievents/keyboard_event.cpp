#include "engine/web/uievents/keyboard_event.h"

#include "idl/keyboard_event_init.h"

namespace skiff::web {

KeyboardEvent::KeyboardEvent(std::string_view type, const KeyboardEventInit& init)
    : EventWithModifiers(type, init),
      key_(init.key),
      code_(init.code),
      location_(init.location),
      char_code_(init.char_code),
      key_code_(init.key_code),
      repeat_(init.repeat),
      is_composing_(init.is_composing) {}

void KeyboardEvent::init_keyboard_event(std::string_view type, bool bubbles, bool cancelable, Window* view,
                                        std::string key, uint32_t location, bool control, bool alt,
                                        bool shift, bool meta) {
  if (is_dispatching()) return;
  init_ui_event(type, bubbles, cancelable, view, 0);
  set_modifiers(control, alt, shift, meta);
  key_ = std::move(key);
  location_ = location;
}

}  // namespace skiff::web
