#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/json.h"

namespace skiff::driver {

// The keys that move, edit and confirm, which are all that the stricter tool sets take by name.
inline constexpr auto plain_key_names = std::to_array<std::string_view>(
    {"Enter", "Tab", "Escape", "Backspace", "Delete", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight",
     "Home", "End", "PageUp", "PageDown", "Space"});

// One Input.dispatchKeyEvent, for a caller that holds the modifiers itself. They are as in CDP, and it
// updates them.
Result<Json> single_key_event(std::string_view name, bool is_down, unsigned& modifiers);

// A key press on a US keyboard, such as "Enter", "a" or "Control+Shift+z".
struct KeyPress {
  static Result<KeyPress> parse(std::string_view text);

  // With aliases resolved.
  std::string name;
  // The parameters of each Input.dispatchKeyEvent, in order.
  std::vector<Json> events;
};

}  // namespace skiff::driver
