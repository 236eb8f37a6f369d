#include "base/strings.h"
#include "engine/js/realm.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/input_numbers.h"
#include "engine/web/html/forms/step_range.h"
#include "url/url.h"

namespace skiff::web {

namespace {

bool is_domain_label(std::string_view label) {
  return !label.empty() && label.size() <= 63 && !label.starts_with('-') && !label.ends_with('-') &&
         std::ranges::all_of(label, [](char c) { return is_ascii_alphanumeric(c) || c == '-'; });
}

// https://html.spec.whatwg.org/#valid-e-mail-address
bool is_email_address(std::string_view text) {
  const size_t at = text.find('@');
  if (at == 0 || at == text.npos || at + 1 == text.size()) return false;
  const auto is_local_part = [](char c) {
    return is_ascii_alphanumeric(c) || std::string_view(".!#$%&'*+/=?^_`{|}~-").contains(c);
  };
  return std::ranges::all_of(text.substr(0, at), is_local_part) &&
         std::ranges::all_of(split(text.substr(at + 1), '.'), is_domain_label);
}

// A pattern that does not compile constrains nothing.
bool all_match(const js::Realm& realm, const std::string& pattern,
               const std::vector<std::string_view>& values) {
  const js::RealmScope scope(realm);
  const v8::TryCatch ignored(js::isolate());
  const auto compile = [](std::string_view source) {
    return v8::RegExp::New(js::current_context(), js::to_js_string(source), v8::RegExp::kUnicodeSets);
  };
  v8::Local<v8::RegExp> whole;
  if (compile(pattern).IsEmpty() || !compile(concat("^(?:", pattern, ")$")).ToLocal(&whole)) return true;
  return std::ranges::all_of(values, [&whole](std::string_view value) {
    v8::Local<v8::Object> match;
    return whole->Exec(js::current_context(), js::to_js_string(value)).ToLocal(&match) && !match->IsNull();
  });
}

void check_range(const StepRange& range, InputType type, double number, Validity& validity) {
  validity.set(Invalid::StepMismatch, !range.is_on_step(number));
  const bool is_below = number < range.minimum;
  const bool is_above = number > range.maximum;
  // A range of times may wrap around midnight.
  if (type == InputType::Time && range.minimum > range.maximum && is_below != is_above) return;
  validity.set(Invalid::RangeUnderflow, is_below);
  validity.set(Invalid::RangeOverflow, is_above);
}

}  // namespace

bool HTMLInputElement::can_be_validated() const {
  return type_ != InputType::Hidden && type_ != InputType::Reset && type_ != InputType::Button &&
         !has_attribute("readonly"_atom);
}

bool HTMLInputElement::is_value_missing() const {
  if (type_ == InputType::Radio)
    return !name().empty() && !checked_radio_in_group() &&
           std::ranges::any_of(radio_group(), &HTMLInputElement::is_required);
  if (!is_required() || !can_be_required(type_)) return false;
  if (type_ == InputType::Checkbox) return !checked();
  return value().empty() && (type_ == InputType::File || is_mutable());
}

Validity HTMLInputElement::check_constraints() const {
  Validity validity;
  validity.set(Invalid::ValueMissing, is_value_missing());
  const std::string text = value();
  if (const std::optional<double> number = input_value_to_number(type_, text))
    check_range(StepRange(*this, type_), type_, *number, validity);
  if (!is_textual(type_) || text.empty()) return validity;

  check_length(validity);
  const bool is_list = type_ == InputType::Email && has_attribute("multiple"_atom);
  const std::vector<std::string_view> values =
      is_list ? split(text, ',') : std::vector<std::string_view>{text};
  if (type_ == InputType::Email)
    validity.set(Invalid::TypeMismatch, !std::ranges::all_of(values, is_email_address));
  if (type_ == InputType::Url) validity.set(Invalid::TypeMismatch, !url::Url::parse(text));
  if (const std::string* pattern = attribute("pattern"_atom))
    validity.set(Invalid::PatternMismatch, !all_match(*home_realm(), *pattern, values));
  return validity;
}

}  // namespace skiff::web
