#include "engine/web/html/forms/form_owner.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/definition.h"
#include "engine/web/html/forms/form_control.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web {

namespace {

bool has_remote_associations = false;

}  // namespace

void note_remote_form_association() { has_remote_associations = true; }

Node& control_scope(const Element& form) {
  return has_remote_associations ? form.root() : const_cast<Element&>(form);
}

bool is_listed(const Element& element) {
  return as_form_control(element) || is_form_associated_custom_element(element);
}

bool is_labelable(const Element& element) {
  if (element.is_html("input"_atom))
    return !equals_ignoring_case(element.attribute_or_empty("type"_atom), "hidden");
  if (element.is_html("meter"_atom) || element.is_html("progress"_atom)) return true;
  return is_listed(element) && !element.is_html("fieldset"_atom) && !element.is_html("object"_atom);
}

Element* form_owner(const Element& element) {
  if (!is_listed(element)) return element.is_html("img"_atom) ? find_ancestor(element, "form"_atom) : nullptr;
  if (const std::string* id = element.attribute("form"_atom); id && element.is_connected()) {
    Element* named = find_by_id(element, *id);
    return named && named->is_html("form"_atom) ? named : nullptr;
  }
  const FormControl* control = as_form_control(element);
  return control && control->parser_form ? control->parser_form.Get() : find_ancestor(element, "form"_atom);
}

void parser_associate_form(Element& element, Element& form) {
  if (FormControl* control = as_form_control(element); control && !element.has_attribute("form"_atom))
    control->parser_form = &form;
}

void collect_form_controls(const Element& form, js::RootedVector<Element>& controls) {
  for (Element& element : descendant_elements_of(control_scope(form)))
    if (is_listed(element) && form_owner(element) == &form) controls.push_back(&element);
}

Element* labeled_control(const Element& label) {
  if (const std::string* id = label.attribute("for"_atom)) {
    Element* named = find_by_id(label, *id);
    return named && is_labelable(*named) ? named : nullptr;
  }
  for (Element& element : descendant_elements_of(label))
    if (is_labelable(element)) return &element;
  return nullptr;
}

NodeList* labels(Element& control) {
  if (!is_labelable(control)) return nullptr;
  const auto collect = [&control](LiveElements::Items& items) {
    Node& root = control.root();
    for (Node* node = &root; node; node = next_in_tree(*node))
      if (node->is_html("label"_atom) && labeled_control(*node->as_element()) == &control)
        items.emplace_back(node->as_element());
  };
  return &cached_collection<LiveNodeList>(control, "labels",
                                          [&] { return LiveElements::collected(control, collect); });
}

}  // namespace skiff::web
