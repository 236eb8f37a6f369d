#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/element.h"

namespace skiff::web {

class CustomElementRegistry;

enum class Lifecycle : uint8_t {
  Connected,
  Disconnected,
  Moved,
  Adopted,
  AttributeChanged,
  FormAssociated,
  FormReset,
  FormDisabled,
  Upgrade
};

// https://html.spec.whatwg.org/#custom-element-definition
struct CustomElementDefinition final : js::Cell {
  Atom name;
  Atom local_name;
  js::Member<js::Callback> constructor;
  // Null in a window's registry.
  js::Member<js::Wrappable> scoped_registry;
  std::array<js::Member<js::Callback>, std::to_underlying(Lifecycle::Upgrade)> callbacks;
  std::vector<Atom> observed_attributes;
  // The elements being upgraded; null stands for one whose super() has been called.
  std::vector<js::Member<Element>> construction_stack;
  bool is_form_associated = false;
  bool disables_internals = false;
  bool disables_shadow = false;

  bool is_autonomous() const { return name == local_name; }
  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, constructor, scoped_registry, callbacks, construction_stack);
  }
};

struct Reaction {
  Lifecycle kind;
  js::Member<CustomElementDefinition> definition;
  // The callback's arguments, as far as its kind has any.
  QualifiedName attribute;
  std::optional<std::string> old_value;
  std::optional<std::string> value;
  js::Member<Node> first_node;
  js::Member<Node> second_node;
  bool is_disabled = false;

  void Trace(js::Visitor* visitor) const { js::trace(visitor, definition, first_node, second_node); }
};

// The supplement of an element that is, or may become, custom.
struct CustomElementData final : js::Cell {
  js::Member<CustomElementDefinition> definition;
  Atom is_value;
  std::vector<Reaction> reactions;
  // What a form-associated element was last told.
  js::Member<Element> form;
  bool is_disabled = false;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, definition, reactions, form); }
};

// https://html.spec.whatwg.org/#valid-custom-element-name
bool is_valid_custom_element_name(std::string_view name);
// https://html.spec.whatwg.org/#look-up-a-custom-element-definition
CustomElementDefinition* look_up_definition(const CustomElementRegistry* registry, const QualifiedName& name,
                                            Atom is);
CustomElementDefinition* look_up_definition(const Element& element);
// Null until the element's upgrade or construction has begun.
CustomElementDefinition* definition_of(const Element& element);
bool is_form_associated_custom_element(const Element& element);

}  // namespace skiff::web
