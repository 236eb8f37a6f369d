#include "engine/web/css/cssom/resolved_value.h"

#include "base/css_escape.h"
#include "engine/web/geometry/used_value.h"

namespace skiff::web::css {
namespace {

using Kind = Value::Kind;

Value with_current_color(const Value& value, const ComputedStyle& style) {
  if (value.is("currentcolor"_atom)) return style[Property::color];
  if (value.name == "light-dark"_atom) return with_current_color(value.items().front(), style);
  if (value.kind != Kind::List && value.kind != Kind::Commas) return value;
  std::vector<Value> items;
  for (const Value& item : value.items()) items.push_back(with_current_color(item, style));
  return Value::with_items(value.kind, std::move(items));
}

// A family needs quotes only if it is not one identifier.
Value unquote_families(const Value& families) {
  std::vector<Value> names;
  for (const Value& family : families.layers()) {
    const bool is_plain = family.kind == Kind::String && css_identifier(family.text()) == family.text();
    names.push_back(is_plain ? Value{.kind = Kind::Name, .name = Atom(family.text())} : family);
  }
  return Value::list(std::move(names), Kind::Commas);
}

}  // namespace

Value resolved_value(Element& element, PseudoElement pseudo, const ComputedStyle& style, Property physical) {
  if (std::optional<Value> used = used_value(element, pseudo, style, physical)) return std::move(*used);
  const Value& value = style[physical];
  if (physical == Property::font_family) return unquote_families(value);
  if (physical == Property::line_height && value.is(Unit::Number))
    return Value::px(value.number * style.font_size());
  if (physical == Property::caret_color && value.is("auto"_atom)) return style[Property::color];
  if (physical == Property::content && value.is("normal"_atom) &&
      (pseudo == PseudoElement::Before || pseudo == PseudoElement::After))
    return Value::keyword("none"_atom);
  return with_current_color(value, style);
}

}  // namespace skiff::web::css
