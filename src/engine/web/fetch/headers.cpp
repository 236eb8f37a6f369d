#include "engine/web/fetch/headers.h"

#include "base/strings.h"
#include "engine/web/fetch/http_rules.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

Result<void> check_name(std::string_view name) {
  if (!url::is_http_token(name))
    return fail(JsError::Type, concat('"', name, "\" is not a valid header name"));
  return {};
}

}  // namespace

Result<Headers*> Headers::create(const std::optional<HeadersInit>& init) {
  auto* headers = js::make<Headers>(Guard::None);
  if (init) TRY(headers->fill(*init));
  return headers;
}

Result<void> Headers::fill(const HeadersInit& init) {
  if (const auto* record = std::get_if<1>(&init)) {
    for (const auto& [name, value] : *record) TRY(append(name, value));
    return {};
  }
  for (const std::vector<std::string>& pair : std::get<0>(init)) {
    if (pair.size() != 2) return fail(JsError::Type, "each header must have a name and a value");
    TRY(append(pair[0], pair[1]));
  }
  return {};
}

// https://fetch.spec.whatwg.org/#headers-validate
Result<bool> Headers::permits(std::string_view name, std::string_view value) const {
  TRY(check_name(name));
  if (!is_header_value(value))
    return fail(JsError::Type, concat("the value of ", name, " holds a newline or a null"));
  switch (guard_) {
    case Guard::Immutable: return fail(JsError::Type, "these headers are immutable");
    case Guard::Request: return !is_forbidden_request_header(name, value);
    case Guard::Response: return !is_forbidden_response_header(name);
    default: return true;
  }
}

Result<void> Headers::append(std::string_view name, std::string_view value) {
  value = url::trim_http_whitespace(value);
  if (!TRY(permits(name, value))) return {};
  if (guard_ == Guard::RequestNoCors) {
    const std::optional<std::string> earlier = list_.get(name);
    if (!is_no_cors_safelisted_request_header(name,
                                              earlier ? concat(*earlier, ", ", value) : std::string(value)))
      return {};
  }
  list_to_change().append(name, value);
  return {};
}

Result<void> Headers::set(std::string_view name, std::string_view value) {
  value = url::trim_http_whitespace(value);
  if (TRY(permits(name, value)) &&
      (guard_ != Guard::RequestNoCors || is_no_cors_safelisted_request_header(name, value)))
    list_to_change().set(name, value);
  return {};
}

Result<void> Headers::delete_(std::string_view name) {
  if (TRY(permits(name, ""))) list_to_change().remove(name);
  return {};
}

Result<std::optional<std::string>> Headers::get(std::string_view name) const {
  TRY(check_name(name));
  return list_.get(name);
}

Result<bool> Headers::has(std::string_view name) const {
  TRY(check_name(name));
  return list_.contains(name);
}

std::vector<std::string_view> Headers::get_set_cookie() const {
  std::vector<std::string_view> values;
  for (const auto& [name, value] : list_)
    if (equals_ignoring_case(name, "Set-Cookie")) values.emplace_back(value);
  return values;
}

std::optional<HeaderList::Header> Headers::entry_at(size_t index) {
  if (sorted_.empty()) sorted_ = list_.sorted_and_combined();
  if (index >= sorted_.size()) return std::nullopt;
  return sorted_[index];
}

HeaderList& Headers::list_to_change() {
  sorted_.clear();
  return list_;
}

}  // namespace skiff::web
