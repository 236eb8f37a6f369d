#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

class HTMLSelectElement;

// https://html.spec.whatwg.org/#the-option-element
class HTMLOptionElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLOptionElement);

 public:
  using HTMLElement::HTMLElement;
  static Element* create_option(std::string text, std::optional<std::string> value, bool default_selected,
                                bool selected);

  HTMLSelectElement* owner_select() const { return select_; }
  Element* form() const;
  std::string text() const;
  void set_text(std::string text) { replace_all_with_text(std::move(text)); }
  std::string label() const { return attribute_or_text("label"_atom); }
  std::string value() const { return attribute_or_text("value"_atom); }
  int32_t index() const;
  bool selected() const { return has_state(ElementState::Checked); }
  void set_selected(bool selected);

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;
  void finished_parsing_children() override;
  void removed(Node& old_parent) override;
  void Trace(js::Visitor* visitor) const override;

  // Once set, the `selected` attribute no longer counts.
  bool is_selectedness_dirty = false;

 private:
  std::string attribute_or_text(Atom name) const { return has_attribute(name) ? *attribute(name) : text(); }
  void change_selectedness(bool selected);

  js::Member<HTMLSelectElement> select_;
};

// https://html.spec.whatwg.org/#option-element-nearest-ancestor-select
HTMLSelectElement* nearest_select(const Element& option);

}  // namespace skiff::web
