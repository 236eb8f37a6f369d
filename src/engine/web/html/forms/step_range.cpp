#include "engine/web/html/forms/step_range.h"

#include <charconv>

#include "base/strings.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/input_numbers.h"

namespace skiff::web {

namespace {

// Steps are decimal: 0.1 + 0.2 must come out as 0.3.
double without_binary_noise(double number) {
  std::array<char, 32> text{};
  const char* end = std::to_chars(text.begin(), text.end(), number, std::chars_format::general, 15).ptr;
  std::from_chars(text.data(), end, number);
  return number;
}

double step_scale(InputType type) {
  switch (type) {
    case InputType::Date: return 86'400'000;
    case InputType::Week: return 604'800'000;
    case InputType::Time:
    case InputType::DateTimeLocal: return 1000;
    default: return 1;
  }
}

}  // namespace

StepRange::StepRange(const Element& input, InputType type) {
  const auto read = [&](Atom name) { return input_value_to_number(type, input.attribute_or_empty(name)); };
  const bool is_slider = type == InputType::Range;
  minimum = read("min"_atom).value_or(is_slider ? 0 : minimum);
  maximum = read("max"_atom).value_or(is_slider ? 100 : maximum);
  if (is_slider) maximum = std::max(minimum, maximum);
  constexpr double first_monday = -259'200'000;
  base = read("min"_atom).value_or(read("value"_atom).value_or(type == InputType::Week ? first_monday : 0));

  const std::string_view text = input.attribute_or_empty("step"_atom);
  if (equals_ignoring_case(text, "any")) return;
  const double given = parse_valid_number(text).value_or(0);
  const double fallback = type == InputType::Time || type == InputType::DateTimeLocal ? 60 : 1;
  step = (given > 0 ? given : fallback) * step_scale(type);
}

bool StepRange::is_on_step(double number) const {
  if (step == 0) return true;
  const double steps = (number - base) / step;
  return !std::isfinite(steps) || std::abs(steps - std::round(steps)) <= 1e-9 + (std::abs(steps) * 1e-15);
}

double StepRange::step_at_or_above(double number) const {
  return is_on_step(number) ? number
                            : without_binary_noise(base + (std::ceil((number - base) / step) * step));
}

double StepRange::step_at_or_below(double number) const {
  return is_on_step(number) ? number
                            : without_binary_noise(base + (std::floor((number - base) / step) * step));
}

double StepRange::nearest_allowed(double number) const {
  number = std::clamp(number, minimum, maximum);
  const double above = step_at_or_above(number);
  const double below = step_at_or_below(number);
  if (above <= maximum && (above - number <= number - below || below < minimum)) return above;
  return below >= minimum ? below : number;
}

std::optional<double> StepRange::stepped(std::optional<double> value, double count) const {
  const double number = value.value_or(0);
  const double lowest = step_at_or_above(minimum);
  const double highest = step_at_or_below(maximum);
  if (lowest > highest) return std::nullopt;
  double moved = count < 0 ? step_at_or_below(number) : step_at_or_above(number);
  if (is_on_step(number)) moved = without_binary_noise(number + (step * count));
  moved = std::clamp(moved, lowest, highest);
  return value && (count < 0 ? moved > number : moved < number) ? std::nullopt : std::optional(moved);
}

}  // namespace skiff::web
