#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/web/css/values/grammar.h"

namespace skiff::web::css {

// NOLINTBEGIN(bugprone-macro-parentheses)
enum class Property : uint16_t {
#define INHERITED(name, ...) name,
#define PROPERTY(name, ...) name,
#define LOGICAL(name, ...) name,
#include "engine/web/css/properties/longhands.inc"
  // A custom property; its declaration has the name.
  Custom,
};
// NOLINTEND(bugprone-macro-parentheses)

inline constexpr size_t inherited_count = std::to_underlying(Property::display);
inline constexpr size_t physical_count = std::to_underlying(Property::inline_size);
inline constexpr size_t longhand_count = std::to_underlying(Property::Custom);

// What a change of value calls for, from least to most.
enum class Effect : uint8_t { None, Paint, Layout, Boxes };

const std::string& name_of(Property property);
constexpr bool is_inherited(Property property) { return std::to_underlying(property) < inherited_count; }
// Every writing mode is laid out as horizontal-tb, so only the direction matters.
Property to_physical(Property property, bool is_right_to_left);
Effect effect_of(Property physical);
const Grammar& grammar_of(Property property);
// As specified.
const Value& initial_value(Property property);

// The standard name for an old or prefixed one; any other stays. `name` is in lower case.
std::string_view standard_name(std::string_view name);
std::optional<Property> find_longhand(std::string_view standard_name);

}  // namespace skiff::web::css
