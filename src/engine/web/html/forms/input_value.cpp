#include "base/strings.h"
#include "engine/js/realm.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/css/values/color.h"
#include "engine/web/file/file_list.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/input_numbers.h"
#include "engine/web/html/forms/step_range.h"

namespace skiff::web {

namespace {

std::unexpected<Error> does_not_apply(std::string_view member, InputType type) {
  return fail(DomError::InvalidState,
              concat(member, " does not apply to an input of type ", keyword_of(type)));
}

bool has_date(InputType type) { return type >= InputType::Date && type <= InputType::Time; }

std::string sanitize_text(std::string text, InputType type, bool multiple) {
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  if (type != InputType::Email && type != InputType::Url) return text;
  if (type == InputType::Url || !multiple) return std::string(trim(text));
  std::vector<std::string_view> addresses = split(text, ',');
  for (std::string_view& address : addresses) address = trim(address);
  return join(addresses, ",");
}

std::string sanitize_color(std::string_view text) {
  const css::TokenList list(text);
  css::TokenStream tokens = list.stream().trimmed();
  const std::optional<css::Value> value = tokens.at_end() ? std::nullopt : css::parse_color(tokens.next());
  const css::Color color = value && tokens.at_end() ? css::resolve_color(*value, {}) : css::Color();
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex = "#";
  for (const float channel : {color.red, color.green, color.blue}) {
    const auto byte = static_cast<size_t>(std::lround(channel > 0 ? std::min(channel, 1.0F) * 255 : 0));
    hex += {digits[byte / 16], digits[byte % 16]};
  }
  return hex;
}

}  // namespace

// https://html.spec.whatwg.org/#value-sanitization-algorithm
std::string HTMLInputElement::sanitize(std::string text) const {
  if (is_textual(type_)) return sanitize_text(std::move(text), type_, has_attribute("multiple"_atom));
  if (type_ == InputType::Color) return sanitize_color(text);
  const std::optional<double> number = input_value_to_number(type_, text);
  if (type_ == InputType::Range) {
    const StepRange range(*this, type_);
    return format_number(range.nearest_allowed(number.value_or((range.minimum / 2) + (range.maximum / 2))));
  }
  if (!number) return "";
  return type_ == InputType::DateTimeLocal ? number_to_input_value(type_, *number) : text;
}

std::string HTMLInputElement::value() const {
  if (dirty_value_) return *dirty_value_;
  if (type_ == InputType::File) return files()->item(0) ? "C:\\fakepath\\" + files()->item(0)->name() : "";
  if (is_checkable(type_) && !has_attribute("value"_atom)) return "on";
  std::string text(attribute_or_empty("value"_atom));
  return has_own_value(type_) ? sanitize(std::move(text)) : text;
}

Result<void> HTMLInputElement::set_value(std::string text) {
  if (has_own_value(type_))
    assign_value(std::move(text));
  else if (type_ != InputType::File)
    set_attribute("value"_atom, std::move(text));
  else if (text.empty())
    set_files(js::make<FileList>());
  else
    return fail(DomError::InvalidState, "a file input's value can only be set to the empty string");
  return {};
}

double HTMLInputElement::value_as_number() const {
  return input_value_to_number(type_, value()).value_or(std::nan(""));
}

Result<void> HTMLInputElement::set_value_as_number(double number) {
  if (std::isinf(number)) return fail(JsError::Type, "valueAsNumber must be finite");
  if (!is_numeric(type_)) return does_not_apply("valueAsNumber", type_);
  return set_value(number_to_input_value(type_, number));
}

js::Local HTMLInputElement::value_as_date() const {
  const std::optional<double> time = type_ == InputType::Month
                                         ? input_value_to_number(InputType::Date, value() + "-01")
                                         : input_value_to_number(type_, value());
  if (!time || !has_date(type_)) return js::to_js(nullptr);
  return v8::Date::New(js::current_context(), *time).FromMaybe(js::Local());
}

Result<void> HTMLInputElement::set_value_as_date(v8::Local<v8::Object> date) {
  if (!has_date(type_)) return does_not_apply("valueAsDate", type_);
  if (date.IsEmpty()) return set_value("");
  if (!date->IsDate()) return fail(JsError::Type, "valueAsDate must be a Date or null");
  const double time = date.As<v8::Date>()->ValueOf();
  if (type_ != InputType::Month) return set_value(number_to_input_value(type_, time));
  const std::string day = number_to_input_value(InputType::Date, time);
  return set_value(day.substr(0, day.rfind('-')));
}

Result<void> HTMLInputElement::step_up(double count) {
  if (!is_numeric(type_)) return does_not_apply("stepping", type_);
  const StepRange range(*this, type_);
  if (range.step == 0) return fail(DomError::InvalidState, "the input has no step");
  const std::optional<double> number = range.stepped(input_value_to_number(type_, value()), count);
  return number ? set_value(number_to_input_value(type_, *number)) : Result<void>();
}

}  // namespace skiff::web
