#pragma once

#include "host/driver/element.h"
#include "host/driver/keys.h"

// Trusted input, aimed as a person would aim it.
namespace skiff::driver {

// In the main frame's viewport.
struct Point {
  double x = 0;
  double y = 0;
};

// What an action needs of its target; scripts/helpers.js has the checks under these names.
enum class Purpose : uint8_t { Hover, Click, Check, Fill, Select, Focus, Upload, Scroll };

struct Aim {
  Element element;
  // Where the pointer reaches it, when the purpose involves one.
  Point point;
};

// Waits until the target exists and is fit for the purpose, scrolls it into view and makes sure that nothing
// covers it. If time runs out, the error says what was in the way.
Task<Result<Aim>> aim_at(Tab& tab, const Target& target, Purpose purpose);

// A dialog that the input opens is no failure of these.
Task<Result<void>> move_mouse(Tab& tab, Point point);
// Waits for a moving target to rest, and never reports a click that landed elsewhere.
Task<Result<void>> click(const Target& target, Purpose purpose, Aim aim);
Task<Result<void>> press(Tab& tab, const KeyPress& key);
Task<Result<void>> replace_text(const Element& field, std::string text);

// Success, also when the call was cut off by a dialog that it opened or by its page going away.
Result<void> tolerate_effects(const Result<Json>& outcome);

}  // namespace skiff::driver
