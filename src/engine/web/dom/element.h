#pragma once

#include <vector>

#include "engine/web/dom/node.h"

namespace skiff::web {

enum class CreatedBy : uint8_t { Script, DocumentParser, FragmentParser, Clone };

// The one constructor argument of every element class.
struct ElementInit {
  Document& document;
  QualifiedName name;
  CreatedBy created_by = CreatedBy::Script;
};

// https://dom.spec.whatwg.org/#concept-element-custom-element-state
enum class CustomElementState : uint8_t { Uncustomized, Undefined, Failed, Precustomized, Custom };

// What selectors match that attributes do not show. html/forms/form_state.h answers the derived ones.
enum class ElementState : uint16_t {
  Hover = 1U << 0U,
  Active = 1U << 1U,
  Focus = 1U << 2U,
  FocusVisible = 1U << 3U,
  FocusWithin = 1U << 4U,
  // A checked input or a selected option.
  Checked = 1U << 5U,
  Indeterminate = 1U << 6U,
  Target = 1U << 7U,
  Modal = 1U << 8U,
  PopoverOpen = 1U << 9U,
  UserInteracted = 1U << 10U,
};

// Script's other methods are in element_api.h. https://dom.spec.whatwg.org/#interface-element
class Element : public Node {
  SKIFF_INTERFACE(Element);

 public:
  explicit Element(const ElementInit& init);

  const QualifiedName& qualified_name() const { return name_; }
  Atom local_name() const { return name_.local; }
  Atom ns() const { return name_.ns; }
  bool is(Atom ns, Atom local_name) const { return name_.local == local_name && name_.ns == ns; }
  // Upper case for an HTML element of an HTML document.
  std::string tag_name() const;
  void set_prefix(Atom prefix) { name_.prefix = prefix; }

  // An Atom alone names an attribute in no namespace. Pointers and views last until attributes change.
  const std::vector<Attribute>& attribute_list() const { return attributes_; }
  const std::string* attribute(Atom name) const { return attribute_ns(Atom(), name); }
  const std::string* attribute_ns(Atom ns, Atom name) const {
    for (const Attribute& attribute : attributes_)
      if (attribute.name.local == name && attribute.name.ns == ns) return &attribute.value;
    return nullptr;
  }
  std::string_view attribute_or_empty(Atom name) const {
    const std::string* value = attribute(name);
    return value ? std::string_view(*value) : std::string_view();
  }
  bool has_attribute(Atom name) const { return attribute(name) != nullptr; }
  std::string_view id() const { return attribute_or_empty("id"_atom); }

  void set_attribute(Atom name, std::string value) { set_attribute(QualifiedName{name}, std::move(value)); }
  void set_attribute(const QualifiedName& name, std::string value);
  void set_boolean_attribute(Atom name, bool present);
  void remove_attribute(Atom name) { remove_attribute_ns(Atom(), name); }
  void remove_attribute_ns(Atom ns, Atom name);
  // For an element that has none yet. The names must differ.
  void parser_set_attributes(std::vector<Attribute> attributes);

  // Open or closed.
  ShadowRoot* attached_shadow_root() const {
    return existing_rare_data() ? existing_rare_data()->shadow_root.Get() : nullptr;
  }

  CustomElementState custom_element_state() const { return custom_element_state_; }
  void set_custom_element_state(CustomElementState state);
  bool is_custom() const { return custom_element_state_ == CustomElementState::Custom; }
  bool is_defined() const { return is_custom() || custom_element_state_ == CustomElementState::Uncustomized; }

  bool has_state(ElementState state) const { return (state_ & std::to_underlying(state)) != 0; }
  void set_state(ElementState state, bool on);
  // For what selectors can see and no bit holds, such as a field's value.
  void notify_state_changed();

  // For attributes in no namespace; null means absent. An override calls its base first.
  virtual void attribute_changed(Atom name, const std::string* old_value, const std::string* value);
  // The parser has popped this element off its stack.
  virtual void finished_parsing_children() {}

  template <class T>
  T& supplement() {
    return rare_data().supplements.get<T>(*this);
  }

 private:
  void did_change_attribute(const QualifiedName& name, const std::string* old_value,
                            const std::string* value);

  CustomElementState custom_element_state_ = CustomElementState::Uncustomized;
  uint16_t state_ = 0;
  QualifiedName name_;
  std::vector<Attribute> attributes_;
};

inline Element* Node::as_element() { return is_element() ? static_cast<Element*>(this) : nullptr; }
inline const Element* Node::as_element() const {
  return is_element() ? static_cast<const Element*>(this) : nullptr;
}
inline Element* Node::parent_element() const { return parent_ ? parent_->as_element() : nullptr; }
inline bool Node::is_html(Atom local_name) const {
  return is_html_element_ && static_cast<const Element*>(this)->local_name() == local_name;
}

}  // namespace skiff::web
