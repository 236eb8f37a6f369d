#include "engine/web/html/elements/html_element.h"

#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/document_names.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/forms/form_owner.h"

namespace skiff::web {

void HTMLElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  Element::attribute_changed(name, old_value, value);
  if (name == "popover"_atom && !value) set_state(ElementState::PopoverOpen, false);
  if (is_connected() && (name == "name"_atom || name == "id"_atom)) note_document_name(*this);
  if (name == "form"_atom) note_remote_form_association();
  if (is_custom() && (name == "form"_atom || name == "disabled"_atom)) update_form_association(*this);
}

void HTMLElement::inserted(Node& parent) {
  if (is_connected()) note_document_name(*this);
  if (is_connected() && has_attribute("autofocus"_atom)) request_autofocus(*this);
  if (is_custom()) update_form_association(*this);
}

void HTMLElement::removed(Node& old_parent) {
  set_state(ElementState::PopoverOpen, false);
  if (is_custom()) update_form_association(*this);
}

// <summary> has no class of its own. https://html.spec.whatwg.org/#the-summary-element
bool HTMLElement::has_activation_behavior() const { return is_html("summary"_atom); }

void HTMLElement::activate(Event& event) {
  Element* details = parent_element();
  if (details && details->is_html("details"_atom) && find_child(*details, "summary"_atom) == this)
    details->set_boolean_attribute("open"_atom, !details->has_attribute("open"_atom));
}

}  // namespace skiff::web
