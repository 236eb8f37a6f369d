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

inline constexpr io::Milliseconds actionability_time = 2000;

struct Aim {
  Element element;
  // Where the pointer reaches it, when the purpose involves one.
  Point point;
};

// Waits until the target exists and is fit for the purpose, scrolls it into view and makes sure that nothing
// covers it. If time runs out, the error says what was in the way.
Task<Result<Aim>> aim_at(Tab& tab, const Target& target, Purpose purpose,
                         io::Milliseconds patience = actionability_time);

// What was in the way, when aiming or clicking has failed.
enum class Obstacle : uint8_t { Other, Gone, Hidden, Covered, Disabled, ReadOnly, WrongKind };
Obstacle obstacle_in(const Error& error);

struct ClickStyle {
  // "left", "middle" or "right"
  std::string_view button = "left";
  int count = 1;
  // As in CDP: Alt is 1, Control 2, Meta 4 and Shift 8.
  unsigned modifiers = 0;
};

// A dialog that the input opens is no failure of these.
Task<Result<void>> move_mouse(Tab& tab, Point point);
// Waits for a moving target to rest, and never reports a click that landed elsewhere.
Task<Result<void>> click(const Target& target, Purpose purpose, Aim aim, ClickStyle style = {});
// Whatever is there.
Task<Result<void>> click_at(Tab& tab, Point point, ClickStyle style);
Task<Result<void>> turn_wheel(Tab& tab, Point point, double pixels_down);
// Presses the left button, moves in steps and releases it.
Task<Result<void>> drag_mouse(Tab& tab, Point from, Point to);
Task<Result<void>> press(Tab& tab, const KeyPress& key);
Task<Result<void>> replace_text(const Element& field, std::string text);
// The same, but ending as a person's edit does, so that `change` is trusted too.
Task<Result<void>> commit_text(const Element& field, std::string text);
// Key by key, where the focus is. A line break is Enter, and a tab is inserted. It stops at a dialog.
Task<Result<void>> type_text(Tab& tab, std::string_view text);
// Focuses a field and deletes what it holds. False for one that takes its value whole, such as a date.
Task<Result<bool>> clear_for_typing(const Element& field);

// Success, also when the call was cut off by a dialog that it opened or by its page going away.
Result<void> tolerate_effects(const Result<Json>& outcome);

}  // namespace skiff::driver
