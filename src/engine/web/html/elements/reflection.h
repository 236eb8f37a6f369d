#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/web/dom/element.h"

namespace skiff::web {
class DOMTokenList;
}

// https://html.spec.whatwg.org/#reflecting-content-attributes-in-idl-attributes
namespace skiff::web::reflect {

struct NumberRule {
  enum class Type : uint8_t { Long, UnsignedLong, Double } type;
  enum class Limit : uint8_t { None, NonNegative, Positive, PositiveWithFallback } limit;
  std::optional<double> fallback;
  std::optional<std::pair<double, double>> range;
};

inline std::string_view get_string(Element& element, Atom name) { return element.attribute_or_empty(name); }
inline void set_string(Element& element, Atom name, std::string value) {
  element.set_attribute(name, std::move(value));
}
inline const std::string* get_nullable_string(Element& element, Atom name) { return element.attribute(name); }
void set_nullable_string(Element& element, Atom name, std::optional<std::string> value);
std::string get_url(Element& element, Atom name);
inline bool get_boolean(Element& element, Atom name) { return element.has_attribute(name); }
inline void set_boolean(Element& element, Atom name, bool value) {
  element.set_boolean_attribute(name, value);
}
double get_number(const Element& element, Atom name, const NumberRule& rule);
Result<void> set_number(Element& element, Atom name, const NumberRule& rule, double value);
DOMTokenList* get_token_list(Element& element, Atom name);

// The keyword that the attribute matches, ignoring case.
std::string_view get_keyword(const Element& element, Atom name,
                             std::initializer_list<std::string_view> keywords, std::string_view missing = "",
                             std::string_view invalid = "");

}  // namespace skiff::web::reflect

namespace skiff::web {
using reflect::NumberRule;
}
