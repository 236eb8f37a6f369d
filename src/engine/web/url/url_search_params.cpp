#include "engine/web/url/url_search_params.h"

#include "base/unicode.h"
#include "engine/web/url/dom_url.h"

namespace skiff::web {
namespace {

using Pair = url::FormPairs::value_type;

auto matching(std::string_view name, std::optional<std::string_view> value = {}) {
  return [=](const Pair& pair) { return pair.first == name && (!value || pair.second == *value); };
}

}  // namespace

URLSearchParams::URLSearchParams(url::FormPairs pairs, URL* url) : pairs_(std::move(pairs)), url_(url) {}

Result<URLSearchParams*> URLSearchParams::create(Init init) {
  url::FormPairs pairs;
  if (const auto* query = std::get_if<std::string>(&init)) {
    pairs = url::parse_form_urlencoded(std::string_view(*query).substr(query->starts_with('?') ? 1 : 0));
  } else if (auto* record = std::get_if<url::FormPairs>(&init)) {
    pairs = std::move(*record);
  } else {
    for (std::vector<std::string>& pair : std::get<0>(init)) {
      if (pair.size() != 2) return fail(JsError::Type, "each pair must have a name and a value");
      pairs.emplace_back(std::move(pair[0]), std::move(pair[1]));
    }
  }
  return js::make<URLSearchParams>(std::move(pairs), nullptr);
}

void URLSearchParams::append(std::string name, std::string value) {
  pairs_.emplace_back(std::move(name), std::move(value));
  update_url();
}

void URLSearchParams::delete_(std::string_view name, const std::optional<std::string>& value) {
  std::erase_if(pairs_, matching(name, value));
  update_url();
}

std::optional<std::string_view> URLSearchParams::get(std::string_view name) const {
  const auto found = std::ranges::find_if(pairs_, matching(name));
  if (found == pairs_.end()) return std::nullopt;
  return found->second;
}

std::vector<std::string_view> URLSearchParams::get_all(std::string_view name) const {
  std::vector<std::string_view> values;
  for (const auto& [key, value] : pairs_)
    if (key == name) values.emplace_back(value);
  return values;
}

bool URLSearchParams::has(std::string_view name, const std::optional<std::string>& value) const {
  return std::ranges::any_of(pairs_, matching(name, value));
}

void URLSearchParams::set(std::string name, std::string value) {
  const auto first = std::ranges::find_if(pairs_, matching(name));
  if (first == pairs_.end()) return append(std::move(name), std::move(value));
  first->second = std::move(value);
  pairs_.erase(std::remove_if(first + 1, pairs_.end(), matching(name)), pairs_.end());
  update_url();
}

void URLSearchParams::sort() {
  std::ranges::stable_sort(pairs_, {}, [](const Pair& pair) { return to_utf16(pair.first); });
  update_url();
}

std::optional<Pair> URLSearchParams::entry_at(size_t index) const {
  if (index >= pairs_.size()) return std::nullopt;
  return pairs_[index];
}

void URLSearchParams::update_url() {
  if (url_) url_->url_.set_query(pairs_.empty() ? std::nullopt : std::optional(to_string()));
}

void URLSearchParams::Trace(js::Visitor* visitor) const {
  js::trace(visitor, url_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
