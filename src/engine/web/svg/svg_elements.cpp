#include "engine/web/svg/svg_elements.h"

namespace skiff::web {

namespace {

struct AnimatedStrings final : js::Cell {
  std::unordered_map<Atom, js::Member<SVGAnimatedString>> by_name;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, by_name); }
};

SVGAnimatedString& animated_string(Element& element, Atom name) {
  js::Member<SVGAnimatedString>& view = element.supplement<AnimatedStrings>().by_name[name];
  if (!view) view = js::make<SVGAnimatedString>(element, name);
  return *view;
}

}  // namespace

QualifiedName SVGAnimatedString::attribute() const {
  const bool is_legacy =
      name_ == "href"_atom && !element_->has_attribute(name_) && element_->attribute_ns(ns::xlink(), name_);
  return {name_, is_legacy ? ns::xlink() : Atom()};
}

std::string_view SVGAnimatedString::base_val() const {
  const std::string* value = element_->attribute_ns(attribute().ns, name_);
  return value ? std::string_view(*value) : "";
}

void SVGAnimatedString::Trace(js::Visitor* visitor) const {
  js::trace(visitor, element_);
  Wrappable::Trace(visitor);
}

SVGAnimatedString& animated_class(Element& element) { return animated_string(element, "class"_atom); }
SVGAnimatedString& animated_href(Element& element) { return animated_string(element, "href"_atom); }
SVGAnimatedString& animated_target(Element& element) { return animated_string(element, "target"_atom); }

}  // namespace skiff::web
