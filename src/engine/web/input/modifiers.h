#pragma once

#include <cstdint>

#include "idl/event_modifier_init.h"

namespace skiff::web {

// CDP's bits.
enum Modifier : uint8_t { Alt = 1, Control = 2, Meta = 4, Shift = 8 };

// What every event of a mouse or a keyboard has.
inline void init_user_event(EventModifierInit& init, Window* view, unsigned modifiers) {
  init.bubbles = init.cancelable = init.composed = true;
  init.view = view;
  init.alt_key = (modifiers & Alt) != 0;
  init.ctrl_key = (modifiers & Control) != 0;
  init.meta_key = (modifiers & Meta) != 0;
  init.shift_key = (modifiers & Shift) != 0;
}

}  // namespace skiff::web
