#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/html/forms/input_type.h"

namespace skiff::web {

// What min, max and step allow a numeric input to be. https://html.spec.whatwg.org/#concept-input-step
struct StepRange {
  StepRange(const Element& input, InputType type);

  bool is_on_step(double number) const;
  // The allowed values next to `number`, or the number itself if it is one.
  double step_at_or_above(double number) const;
  double step_at_or_below(double number) const;
  double nearest_allowed(double number) const;
  // https://html.spec.whatwg.org/#dom-input-stepup. Empty if the value cannot move that way.
  std::optional<double> stepped(std::optional<double> value, double count) const;

  double minimum = -HUGE_VAL;
  double maximum = HUGE_VAL;
  double base = 0;
  // Zero for step="any".
  double step = 0;
};

}  // namespace skiff::web
