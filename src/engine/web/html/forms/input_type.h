#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace skiff::web {

// Grouped so that the tests below are ranges. https://html.spec.whatwg.org/#attr-input-type
enum class InputType : uint8_t {
  Text,
  Search,
  Tel,
  Url,
  Password,
  Email,
  Date,
  Month,
  Week,
  Time,
  DateTimeLocal,
  Number,
  Range,
  Color,
  Hidden,
  Submit,
  Image,
  Reset,
  Button,
  Checkbox,
  Radio,
  File,
};

InputType parse_input_type(std::string_view keyword);
std::string_view keyword_of(InputType type);

constexpr bool is_textual(InputType type) { return type <= InputType::Email; }
constexpr bool is_numeric(InputType type) { return type >= InputType::Date && type <= InputType::Range; }
constexpr bool is_checkable(InputType type) {
  return type == InputType::Checkbox || type == InputType::Radio;
}
// Whether the user types in it, so that `readonly` applies.
constexpr bool is_typed_into(InputType type) { return type <= InputType::Number; }
constexpr bool can_be_required(InputType type) { return is_typed_into(type) || type >= InputType::Checkbox; }
// Whether `value` is state of its own rather than the attribute.
constexpr bool has_own_value(InputType type) { return type <= InputType::Color; }

}  // namespace skiff::web
