#include "engine/web/html/forms/form_state.h"

#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/definition.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/html_form_element.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/html_select_element.h"
#include "engine/web/html/forms/html_text_area_element.h"
#include "engine/web/html/forms/step_range.h"

namespace skiff::web {

namespace {

const HTMLInputElement* as_input(const Element& element) {
  return element.is_html("input"_atom) ? static_cast<const HTMLInputElement*>(&element) : nullptr;
}

bool is_in_disabled_fieldset(const Element& element) {
  for (const Element* child = &element; child->parent_element(); child = child->parent_element()) {
    const Element& parent = *child->parent_element();
    if (parent.is_html("fieldset"_atom) && parent.has_attribute("disabled"_atom) &&
        find_child(parent, "legend"_atom) != child)
      return true;
  }
  return false;
}

bool is_failing(const Element* element) {
  return will_validate(*element) && !validity_of(*element).is_valid();
}

}  // namespace

bool can_be_disabled(const Element& element) {
  if (element.is_html("option"_atom) || element.is_html("optgroup"_atom)) return true;
  return is_listed(element) && !element.is_html("object"_atom) && !element.is_html("output"_atom);
}

// https://html.spec.whatwg.org/#concept-element-disabled
bool is_disabled(const Element& element) {
  if (!can_be_disabled(element)) return false;
  if (element.has_attribute("disabled"_atom)) return true;
  if (!element.is_html("option"_atom))
    return !element.is_html("optgroup"_atom) && is_in_disabled_fieldset(element);
  const Element* group = element.parent_element();
  return group && group->is_html("optgroup"_atom) && group->has_attribute("disabled"_atom);
}

bool is_default_choice(const Element& element) {
  if (element.is_html("option"_atom)) return element.has_attribute("selected"_atom);
  if (const HTMLInputElement* input = as_input(element); input && is_checkable(input->input_type()))
    return element.has_attribute("checked"_atom);
  const FormControl* control = as_form_control(element);
  const Element* owner = control && control->is_submit_button() ? control->form() : nullptr;
  return owner && static_cast<const HTMLFormElement*>(owner)->default_button() == &element;
}

bool is_indeterminate(const Element& element) {
  const HTMLInputElement* input = as_input(element);
  if (!input) return element.is_html("progress"_atom) && !element.has_attribute("value"_atom);
  if (input->input_type() == InputType::Radio) return !input->checked_radio_in_group();
  return input->input_type() == InputType::Checkbox && input->indeterminate();
}

bool is_read_write(const Element& element) {
  const HTMLInputElement* input = as_input(element);
  if (!input && !element.is_html("textarea"_atom)) return is_content_editable(element);
  return (!input || is_typed_into(input->input_type())) && !element.has_attribute("readonly"_atom) &&
         !is_disabled(element);
}

bool is_placeholder_shown(const Element& element) {
  const HTMLInputElement* input = as_input(element);
  const bool applies = input ? is_textual(input->input_type()) || input->input_type() == InputType::Number
                             : element.is_html("textarea"_atom);
  return applies && element.has_attribute("placeholder"_atom) &&
         static_cast<const TextControl&>(element).value().empty();
}

std::optional<bool> is_required(const Element& element) {
  if (const HTMLInputElement* input = as_input(element))
    return can_be_required(input->input_type()) && input->is_required();
  // Chromium counts a button as optional.
  if (element.is_html("button"_atom)) return false;
  if (element.is_html("select"_atom) || element.is_html("textarea"_atom))
    return element.has_attribute("required"_atom);
  return std::nullopt;
}

std::optional<bool> is_valid(const Element& element) {
  if (element.is_html("form"_atom)) {
    js::RootedVector<Element> controls;
    collect_form_controls(element, controls);
    return std::ranges::none_of(controls, is_failing);
  }
  if (!element.is_html("fieldset"_atom))
    return will_validate(element) ? std::optional(validity_of(element).is_valid()) : std::nullopt;
  for (const Element& descendant : descendant_elements_of(element))
    if (is_failing(&descendant)) return false;
  return true;
}

std::optional<bool> is_in_range(const Element& element) {
  const HTMLInputElement* input = as_input(element);
  if (!input || !is_numeric(input->input_type()) || !will_validate(element)) return std::nullopt;
  const StepRange range(element, input->input_type());
  if (std::isinf(range.minimum) && std::isinf(range.maximum)) return std::nullopt;
  const Validity validity = validity_of(element);
  return !validity.has(Invalid::RangeUnderflow) && !validity.has(Invalid::RangeOverflow);
}

std::optional<std::string> control_value(const Element& element) {
  if (element.is_html("input"_atom) || element.is_html("textarea"_atom))
    return static_cast<const TextControl&>(element).value();
  if (element.is_html("select"_atom)) return static_cast<const HTMLSelectElement&>(element).value();
  if (element.is_html("option"_atom)) return static_cast<const HTMLOptionElement&>(element).value();
  if (element.is_html("output"_atom)) return element.descendant_text();
  if (element.is_html("button"_atom)) return std::string(element.attribute_or_empty("value"_atom));
  return std::nullopt;
}

}  // namespace skiff::web
