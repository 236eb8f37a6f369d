#include "engine/web/html/elements/reflection.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/dom_token_list.h"
#include "engine/web/html/elements/microsyntaxes.h"

namespace skiff::web::reflect {

namespace {

using Limit = NumberRule::Limit;
using Type = NumberRule::Type;

int64_t smallest_integer(const NumberRule& rule) {
  if (rule.limit == Limit::Positive || rule.limit == Limit::PositiveWithFallback) return 1;
  return rule.type == Type::Long && rule.limit == Limit::None ? INT32_MIN : 0;
}

double fallback_of(const NumberRule& rule) {
  if (rule.fallback) return *rule.fallback;
  if (rule.type == Type::Long) return rule.limit == Limit::NonNegative ? -1 : 0;
  return rule.type == Type::UnsignedLong ? static_cast<double>(smallest_integer(rule)) : 0;
}

}  // namespace

void set_nullable_string(Element& element, Atom name, std::optional<std::string> value) {
  if (value)
    element.set_attribute(name, std::move(*value));
  else
    element.remove_attribute(name);
}

std::string get_url(Element& element, Atom name) {
  const std::string* value = element.attribute(name);
  if (!value) return "";
  const std::optional<url::Url> url = element.document().parse_url(*value);
  return url ? url->href() : to_scalar_values(*value);
}

double get_number(const Element& element, Atom name, const NumberRule& rule) {
  const std::string_view text = element.attribute_or_empty(name);
  if (rule.type == Type::Double) {
    const std::optional<double> number = parse_html_number(text);
    return number && (rule.limit == Limit::None || *number > 0) ? *number : fallback_of(rule);
  }
  const std::optional<int64_t> integer = parse_html_integer(text);
  if (!integer || *integer < smallest_integer(rule)) return fallback_of(rule);
  const auto number = static_cast<double>(*integer);
  if (rule.range) return std::clamp(number, rule.range->first, rule.range->second);
  return *integer <= INT32_MAX ? number : fallback_of(rule);
}

Result<void> set_number(Element& element, Atom name, const NumberRule& rule, double value) {
  if (rule.type == Type::Double) {
    if (rule.limit != Limit::None && value <= 0) return {};
  } else if (const bool too_small = value < static_cast<double>(smallest_integer(rule));
             too_small || value > INT32_MAX) {
    if (too_small && rule.limit != Limit::PositiveWithFallback)
      return fail(DomError::IndexSize, concat(name, " must be at least ", smallest_integer(rule)));
    value = fallback_of(rule);
  }
  element.set_attribute(name, format_number(value));
  return {};
}

DOMTokenList* get_token_list(Element& element, Atom name) { return &DOMTokenList::of(element, name); }

std::string_view get_keyword(const Element& element, Atom name,
                             std::initializer_list<std::string_view> keywords, std::string_view missing,
                             std::string_view invalid) {
  const std::string* value = element.attribute(name);
  if (!value) return missing;
  for (const std::string_view keyword : keywords)
    if (equals_ignoring_case(*value, keyword)) return keyword;
  return invalid;
}

}  // namespace skiff::web::reflect
