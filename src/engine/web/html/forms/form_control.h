#pragma once

#include "engine/web/html/elements/html_element.h"
#include "engine/web/html/forms/form_entries.h"
#include "engine/web/html/forms/validation.h"

namespace skiff::web {

// The built-in listed elements: button, fieldset, input, object, output, select and textarea.
class FormControl : public HTMLElement {
 public:
  using HTMLElement::HTMLElement;

  Element* form() const;
  std::string_view name() const { return attribute_or_empty("name"_atom); }
  bool is_required() const { return has_attribute("required"_atom); }
  std::string autocomplete() const;
  std::string form_action() const;

  virtual bool is_submit_button() const { return false; }
  virtual bool can_be_validated() const { return false; }
  virtual Validity check_constraints() const { return {}; }
  virtual void reset_control() {}
  virtual void append_entries(FormEntries& entries, std::string_view encoding) const {}

  void inserted(Node& parent) override;
  void removed(Node& old_parent) override;
  void Trace(js::Visitor* visitor) const override;

  // The form that was open when the parser made it, which need not be an ancestor.
  js::Member<Element> parser_form;

 protected:
  // Does nothing without a name.
  void append_named_entry(FormEntries& entries, std::string value) const;
};

const FormControl* as_form_control(const Element& element);
inline FormControl* as_form_control(Element& element) {
  return const_cast<FormControl*>(as_form_control(std::as_const(element)));
}

// CR LF and CR become LF.
std::string normalize_newlines(std::string_view text);
// An action or formaction attribute, for which nothing means the document's URL.
std::string action_url(const Element& element, Atom attribute);

}  // namespace skiff::web
