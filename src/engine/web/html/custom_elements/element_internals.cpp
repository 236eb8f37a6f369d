#include "engine/web/html/custom_elements/element_internals.h"

#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/custom_state_set.h"
#include "engine/web/html/custom_elements/definition.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/xhr/form_data.h"
#include "idl/validity_state_flags.h"

namespace skiff::web {

Result<ElementInternals*> attach_internals(Element& element) {
  const CustomElementDefinition* definition = definition_of(element);
  if (!definition || !definition->is_autonomous())
    return fail(DomError::NotSupported, "only an autonomous custom element has internals");
  if (definition->disables_internals)
    return fail(DomError::NotSupported, "the element's definition disables internals");
  if (element.find_supplement<ElementInternals>())
    return fail(DomError::NotSupported, "the internals are already attached");
  return &element.supplement<ElementInternals>();
}

ShadowRoot* ElementInternals::shadow_root() const {
  ShadowRoot* root = element_->attached_shadow_root();
  return root && root->is_available_to_internals() ? root : nullptr;
}

CustomStateSet& ElementInternals::states() const { return element_->supplement<CustomStateSet>(); }

Element& ElementInternals::semantics() {
  if (!semantics_) semantics_ = js::make<Element>(ElementInit{element_->document(), {"semantics"_atom}});
  return *semantics_;
}

Result<Element*> ElementInternals::control() const {
  if (!is_form_associated_custom_element(*element_))
    return fail(DomError::NotSupported, "the element is not form-associated");
  return element_.Get();
}

Result<void> ElementInternals::set_form_value(const std::optional<FormValue>& value,
                                              const std::optional<std::optional<FormValue>>& state) {
  TRY(control());
  form_value_ = value ? js::make<FormData>() : nullptr;
  if (!value) return {};
  has_lone_value_ = !std::holds_alternative<FormData*>(*value);
  if (const auto* text = std::get_if<std::string>(&*value))
    form_value_->append("", *text);
  else if (File* const* file = std::get_if<File*>(&*value))
    form_value_->append("", **file);
  else
    form_value_->copy_entries_of(*std::get<FormData*>(*value));
  return {};
}

void ElementInternals::append_entries(FormEntries& entries) const {
  const std::string_view name = element_->attribute_or_empty("name"_atom);
  if (!form_value_ || (has_lone_value_ && name.empty())) return;
  for (const auto& [own_name, text, file] : form_value_->entries())
    entries.push_back(
        {has_lone_value_ ? std::string(name) : own_name, file ? file->name() : text, file != nullptr, file});
}

Result<void> ElementInternals::set_validity(const ValidityStateFlags& flags,
                                            const std::optional<std::string>& message,
                                            const Element* anchor) {
  TRY(control());
  Validity flaws;
  flaws.set(Invalid::CustomError, flags.custom_error);
  flaws.set(Invalid::BadInput, flags.bad_input);
  flaws.set(Invalid::ValueMissing, flags.value_missing);
  flaws.set(Invalid::TypeMismatch, flags.type_mismatch);
  flaws.set(Invalid::PatternMismatch, flags.pattern_mismatch);
  flaws.set(Invalid::TooLong, flags.too_long);
  flaws.set(Invalid::TooShort, flags.too_short);
  flaws.set(Invalid::RangeUnderflow, flags.range_underflow);
  flaws.set(Invalid::RangeOverflow, flags.range_overflow);
  flaws.set(Invalid::StepMismatch, flags.step_mismatch);
  if (!flaws.is_valid() && message.value_or("").empty())
    return fail(JsError::Type, "an invalid state needs a message");
  if (anchor && !contains_including_shadows(*element_, *anchor))
    return fail(DomError::NotFound, "the anchor is not inside the element");
  flaws_ = flaws;
  message_ = flaws.is_valid() ? "" : message.value_or("");
  element_->notify_state_changed();
  return {};
}

Result<Element*> ElementInternals::form() const { return form_owner(*TRY(control())); }
Result<NodeList*> ElementInternals::labels() const { return web::labels(*TRY(control())); }
Result<bool> ElementInternals::will_validate() const { return web::will_validate(*TRY(control())); }
Result<ValidityState*> ElementInternals::validity() const { return &web::validity(*TRY(control())); }
Result<bool> ElementInternals::check_validity() const { return web::check_validity(*TRY(control())); }
Result<bool> ElementInternals::report_validity() const { return web::report_validity(*TRY(control())); }

Result<std::string> ElementInternals::validation_message() const {
  TRY(control());
  return message_;
}

void ElementInternals::Trace(js::Visitor* visitor) const {
  js::trace(visitor, form_value_, element_, semantics_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
