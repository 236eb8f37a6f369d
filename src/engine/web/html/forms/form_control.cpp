#include "engine/web/html/forms/form_control.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/forms/form_owner.h"

namespace skiff::web {

const FormControl* as_form_control(const Element& element) {
  const Atom name = element.local_name();
  const bool is_control = name == "input"_atom || name == "button"_atom || name == "select"_atom ||
                          name == "textarea"_atom || name == "fieldset"_atom || name == "output"_atom ||
                          name == "object"_atom;
  return is_control && element.is_html_element() ? static_cast<const FormControl*>(&element) : nullptr;
}

std::string normalize_newlines(std::string_view text) {
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

std::string action_url(const Element& element, Atom attribute) {
  const std::string_view text = element.attribute_or_empty(attribute);
  if (text.empty()) return element.document().url().href();
  const std::optional<url::Url> url = element.document().parse_url(text);
  return url ? url->href() : std::string(text);
}

Element* FormControl::form() const { return form_owner(*this); }
std::string FormControl::form_action() const { return action_url(*this, "formaction"_atom); }

std::string FormControl::autocomplete() const {
  return to_ascii_lower(strip_and_collapse_whitespace(attribute_or_empty("autocomplete"_atom)));
}

void FormControl::append_named_entry(FormEntries& entries, std::string value) const {
  if (!name().empty()) entries.push_back({std::string(name()), std::move(value)});
}

void FormControl::inserted(Node& parent) {
  HTMLElement::inserted(parent);
  if (!parser_form) return;
  if (&parser_form->root() != &root())
    parser_form = nullptr;
  else if (!parser_form->contains(this))
    note_remote_form_association();
}

void FormControl::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  if (parser_form && &parser_form->root() != &root()) parser_form = nullptr;
}

void FormControl::Trace(js::Visitor* visitor) const {
  js::trace(visitor, parser_form);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
