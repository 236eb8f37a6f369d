#include "base/strings.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/css/cssom/resolved_value.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/css/style/variables.h"

namespace skiff::web {
namespace {

using css::Property;
using css::PseudoElement;

const std::vector<std::string>& sorted_longhand_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    for (size_t i = 0; i < css::longhand_count; ++i) all.push_back(name_of(static_cast<Property>(i)));
    std::ranges::sort(all, {}, [](const std::string& name) {
      return std::pair(name.starts_with('-'), std::string_view(name));
    });
    return all;
  }();
  return names;
}

// Nothing for one that does not exist.
std::optional<PseudoElement> parse_pseudo_element(std::string_view text) {
  if (!text.starts_with(':') && !is_one_of(text, {"before", "after"})) return PseudoElement::None;
  const auto* found = css::find_pseudo_element(
      to_ascii_lower(text.substr(std::min(text.find_first_not_of(':'), text.size()))), false);
  return found ? std::optional(found->kind) : std::nullopt;
}

// Live: each read asks the style engine again.
class ComputedDeclaration final : public CSSStyleDeclaration {
 public:
  ComputedDeclaration(Element& element, std::optional<PseudoElement> pseudo)
      : element_(&element), pseudo_(pseudo) {}

  std::string css_text() override { return {}; }
  uint32_t length() override { return current_style() ? css::longhand_count : 0; }
  std::string item(uint32_t index) override { return index < length() ? sorted_longhand_names()[index] : ""; }

  std::string get_property_value(std::string_view name) override {
    const css::StylePtr computed = current_style();
    if (!computed) return {};
    if (css::is_custom_property(name)) return css::read_variable(element_->document(), *computed, Atom(name));
    const std::string lower = to_ascii_lower(name);
    if (const std::optional<Property> longhand = css::find_longhand(css::standard_name(lower)))
      return resolve(*computed, *longhand).serialize();
    const css::Shorthand* shorthand = css::find_shorthand(css::standard_name(lower));
    if (!shorthand || shorthand->name == "all") return {};
    css::Expansion values;
    for (const Property longhand : shorthand->longhands) values.push_back(resolve(*computed, longhand));
    return css::serialize_shorthand(*shorthand, values);
  }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, element_);
    CSSStyleDeclaration::Trace(visitor);
  }

 private:
  css::StylePtr current_style() const {
    return pseudo_ ? css::computed_style_of(*element_, *pseudo_) : nullptr;
  }

  css::Value resolve(const css::ComputedStyle& computed, Property property) const {
    const bool is_right_to_left = computed[Property::direction].is("rtl"_atom);
    return css::resolved_value(*element_, pseudo_.value_or(PseudoElement::None), computed,
                               to_physical(property, is_right_to_left));
  }

  css::DeclarationBlock& block() override { return nothing_; }
  void did_change() override {}
  Result<void> check_writable() const override {
    return fail(DomError::NoModificationAllowed, "These styles are computed, and therefore read-only.");
  }

  js::Member<Element> element_;
  std::optional<PseudoElement> pseudo_;
  css::DeclarationBlock nothing_;
};

}  // namespace

CSSStyleDeclaration* get_computed_style(Window&, Element& element, const std::optional<std::string>& pseudo) {
  return js::make<ComputedDeclaration>(element, parse_pseudo_element(pseudo.value_or("")));
}

}  // namespace skiff::web
