#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace skiff::driver {

// A key press on a US keyboard, such as "Enter", "a" or "Control+Shift+z".
struct KeyPress {
  static Result<KeyPress> parse(std::string_view text);

  // With aliases resolved.
  std::string name;
  // The parameters of each Input.dispatchKeyEvent, in order.
  std::vector<Json> events;
};

}  // namespace skiff::driver
