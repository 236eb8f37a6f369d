#include "engine/web/html/forms/html_form_element.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/html_input_element.h"
#include "idl/submit_event_init.h"

namespace skiff::web {

namespace {

bool is_submit_button(const Element& element) {
  return as_form_control(element) && as_form_control(element)->is_submit_button();
}

}  // namespace

std::string HTMLFormElement::action() const { return action_url(*this, "action"_atom); }
std::string_view HTMLFormElement::autocomplete() const {
  return reflect::get_keyword(*this, "autocomplete"_atom, {"off"}, "on", "on");
}
std::string_view HTMLFormElement::method() const {
  return reflect::get_keyword(*this, "method"_atom, {"post", "dialog"}, "get", "get");
}

std::string_view HTMLFormElement::enctype() const {
  constexpr std::string_view usual = "application/x-www-form-urlencoded";
  return reflect::get_keyword(*this, "enctype"_atom, {"multipart/form-data", "text/plain"}, usual, usual);
}

HTMLFormControlsCollection& HTMLFormElement::elements() {
  const auto collect = [this](LiveElements::Items& items) {
    js::RootedVector<Element> controls;
    collect_form_controls(*this, controls);
    for (Element* control : controls) {
      const auto* input = js::downcast<HTMLInputElement>(control);
      if (!input || input->input_type() != InputType::Image) items.emplace_back(control);
    }
  };
  return cached_collection<HTMLFormControlsCollection>(
      *this, "elements", [&] { return LiveElements::collected(*this, collect); });
}

Element* HTMLFormElement::default_button() const {
  js::RootedVector<Element> controls;
  collect_form_controls(*this, controls);
  for (Element* control : controls)
    if (is_submit_button(*control)) return control;
  return nullptr;
}

bool HTMLFormElement::validate(bool report) const {
  js::RootedVector<Element> controls;
  collect_form_controls(*this, controls);
  return validate_controls(controls, report);
}

Result<void> HTMLFormElement::request_submit(Element* submitter) {
  if (submitter && !is_submit_button(*submitter))
    return fail(JsError::Type, "the submitter is not a submit button");
  if (submitter && form_owner(*submitter) != this)
    return fail(DomError::NotFound, "the submitter does not belong to this form");
  submit_with_checks(submitter);
  return {};
}

void HTMLFormElement::submit_with_checks(Element* submitter) {
  if (!is_connected() || !document().window() || is_constructing_entries_ ||
      std::exchange(is_firing_submit_, true))
    return;
  const bool skips_validation =
      has_attribute("novalidate"_atom) || (submitter && submitter->has_attribute("formnovalidate"_atom));
  const bool may_send =
      (skips_validation || validate(true)) &&
      fire_event(*this, *js::make<SubmitEvent>("submit"_atom, EventFlags::Bubbles | EventFlags::Cancelable,
                                               submitter));
  is_firing_submit_ = false;
  if (may_send) send(submitter, Trigger::Event);
}

// https://html.spec.whatwg.org/#concept-form-reset
void HTMLFormElement::reset() {
  if (std::exchange(is_resetting_, true)) return;
  js::RootedVector<Element> controls;
  if (fire_event(*this, "reset"_atom, EventFlags::Bubbles | EventFlags::Cancelable))
    collect_form_controls(*this, controls);
  for (Element* element : controls) {
    if (FormControl* control = as_form_control(*element))
      control->reset_control();
    else
      enqueue_reaction(*element, Lifecycle::FormReset);
  }
  is_resetting_ = false;
}

SubmitEvent* SubmitEvent::create(std::string_view type, const SubmitEventInit& init) {
  return js::make<SubmitEvent>(Atom(type), event_flags(init), init.submitter);
}

void SubmitEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, submitter_);
  Event::Trace(visitor);
}

}  // namespace skiff::web
