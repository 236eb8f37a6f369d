#include "engine/web/css/properties/property.h"

#include "base/strings.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web::css {
namespace {

struct Row {
  std::string_view identifier;
  Effect effect;
  std::string_view initial;
  std::string_view grammar;
  Property left_to_right;
  Property right_to_left;
};

constexpr std::array<Row, longhand_count> rows{{
#define PROPERTY(name, effect, initial, grammar) \
  {#name, Effect::effect, initial, grammar, Property::name, Property::name},
#define INHERITED PROPERTY
#define LOGICAL(name, ltr, rtl) {#name, Effect::None, "", "", Property::ltr, Property::rtl},
#include "engine/web/css/properties/longhands.inc"
}};

const Row& row_of(Property property) { return rows.at(std::to_underlying(property)); }
size_t physical_index(Property property) { return std::to_underlying(row_of(property).left_to_right); }

// The families that Chromium also knows with -webkit- before them.
bool has_webkit_alias(std::string_view name) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{
          "transform",       "transition",    "animation",   "flex",        "align-",
          "justify-content", "order",         "appearance",  "user-select", "box-sizing",
          "box-shadow",      "border-radius", "background-", "backface",    "perspective",
          "filter",          "mask",          "clip-path",   "column",      "text-size-adjust"},
      [name](std::string_view family) { return name.starts_with(family); });
}

}  // namespace

const std::string& name_of(Property property) {
  static const auto names = [] {
    std::array<std::string, longhand_count> spelled;
    for (size_t i = 0; i < longhand_count; ++i) {
      const std::string_view identifier = rows.at(i).identifier;
      spelled.at(i) =
          concat(identifier.starts_with("webkit_") ? "-" : "",
                 replace_all(identifier.substr(0, identifier.find_last_not_of('_') + 1), "_", "-"));
    }
    return spelled;
  }();
  return names.at(std::to_underlying(property));
}

Property to_physical(Property property, bool is_right_to_left) {
  if (std::to_underlying(property) < physical_count) return property;
  return is_right_to_left ? row_of(property).right_to_left : row_of(property).left_to_right;
}

Effect effect_of(Property physical) { return row_of(physical).effect; }

const Grammar& grammar_of(Property property) {
  static std::array<std::optional<Grammar>, physical_count> grammars;
  std::optional<Grammar>& grammar = grammars.at(physical_index(property));
  return grammar ? *grammar : grammar.emplace(rows.at(physical_index(property)).grammar);
}

const Value& initial_value(Property property) {
  static std::array<std::optional<Value>, physical_count> values;
  std::optional<Value>& value = values.at(physical_index(property));
  if (value) return *value;
  // Most are one keyword, which needs no grammar.
  const std::string_view text = rows.at(physical_index(property)).initial;
  if (is_one_of(text, {"none", "auto", "normal"})) return value.emplace(Value::keyword(Atom(text)));
  return value.emplace(grammar_of(property).parse(TokenList(text).stream()).value_or(Value()));
}

std::string_view standard_name(std::string_view name) {
  constexpr std::string_view prefix = "-webkit-";
  if (name.starts_with(prefix) && has_webkit_alias(name.substr(prefix.size())))
    return name.substr(prefix.size());
  if (is_one_of(name, {"grid-gap", "grid-row-gap", "grid-column-gap", "page-break-before", "page-break-after",
                       "page-break-inside"}))
    return name.substr(name.find('-') + 1);
  return name == "word-wrap" ? "overflow-wrap" : name;
}

std::optional<Property> find_longhand(std::string_view standard_name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, Property> all;
    for (size_t i = 0; i < longhand_count; ++i)
      all[name_of(static_cast<Property>(i))] = static_cast<Property>(i);
    return all;
  }();
  const auto found = by_name.find(standard_name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace skiff::web::css
