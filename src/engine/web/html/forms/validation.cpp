#include "engine/web/html/forms/validation.h"

#include "base/strings.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/definition.h"
#include "engine/web/html/custom_elements/element_internals.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/forms/form_control.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web {

namespace {

struct CustomMessage final : js::Cell {
  std::string text;
};

std::string_view custom_message(const Element& element) {
  const auto* message = element.find_supplement<CustomMessage>();
  return message ? std::string_view(message->text) : "";
}

std::string describe(const Element& element, Invalid flaw) {
  const auto limit = [&element](Atom name) { return element.attribute_or_empty(name); };
  switch (flaw) {
    case Invalid::CustomError: return std::string(custom_message(element));
    case Invalid::ValueMissing: return "This field is required.";
    case Invalid::TypeMismatch:
      return concat("The value is not a valid ", to_ascii_lower(limit("type"_atom)), ".");
    case Invalid::PatternMismatch: return "The value is not in the requested format.";
    case Invalid::TooLong: return concat("Use at most ", limit("maxlength"_atom), " characters.");
    case Invalid::TooShort: return concat("Use at least ", limit("minlength"_atom), " characters.");
    case Invalid::RangeUnderflow: return concat("The value must be at least ", limit("min"_atom), ".");
    case Invalid::RangeOverflow: return concat("The value must be at most ", limit("max"_atom), ".");
    case Invalid::StepMismatch: return "The value is not one of the allowed steps.";
    case Invalid::BadInput: return "The value cannot be read.";
  }
  std::unreachable();
}

}  // namespace

Validity validity_of(const Element& element) {
  if (const auto* internals = element.find_supplement<ElementInternals>()) return internals->flaws();
  const FormControl* control = as_form_control(element);
  Validity validity = control ? control->check_constraints() : Validity();
  validity.set(Invalid::CustomError, !custom_message(element).empty());
  return validity;
}

bool will_validate(const Element& element) {
  const FormControl* control = as_form_control(element);
  const bool is_candidate =
      control ? control->can_be_validated()
              : is_form_associated_custom_element(element) && !element.has_attribute("readonly"_atom);
  return is_candidate && !is_disabled(element) && !find_ancestor(element, "datalist"_atom);
}

std::string validation_message(const Element& element) {
  if (!will_validate(element)) return "";
  const Validity validity = validity_of(element);
  for (uint8_t flaw = 0; flaw <= std::to_underlying(Invalid::StepMismatch); ++flaw)
    if (validity.has(Invalid{flaw})) return describe(element, Invalid{flaw});
  return "";
}

bool validate_controls(std::span<Element* const> controls, bool report) {
  std::vector<Element*> invalid;
  for (Element* control : controls)
    if (will_validate(*control) && !validity_of(*control).is_valid()) invalid.push_back(control);

  Element* first_unhandled = nullptr;
  for (Element* control : invalid)
    if (fire_event(*control, "invalid"_atom, EventFlags::Cancelable) && !first_unhandled)
      first_unhandled = control;
  if (report && first_unhandled) focus(*first_unhandled);
  return invalid.empty();
}

bool check_validity(Element& element) { return validate_controls(std::array{&element}, false); }
bool report_validity(Element& element) { return validate_controls(std::array{&element}, true); }

void set_custom_validity(Element& element, std::string_view message) {
  element.supplement<CustomMessage>().text = normalize_newlines(message);
  element.notify_state_changed();
}

void ValidityState::Trace(js::Visitor* visitor) const {
  js::trace(visitor, element_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
