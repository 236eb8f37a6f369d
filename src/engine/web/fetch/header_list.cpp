#include "engine/web/fetch/header_list.h"

#include "base/strings.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

auto is_named(std::string_view name) {
  return [name](const HeaderList::Header& header) { return equals_ignoring_case(header.first, name); };
}

}  // namespace

HeaderList HeaderList::from_json(const Json& pairs) {
  HeaderList list;
  for (const Json& pair : pairs.items()) list.append(pair.at(0).string(), pair.at(1).string());
  return list;
}

Json HeaderList::to_json() const {
  Json pairs = Json::array();
  for (const auto& [name, value] : headers_) pairs.push(Json::Array{name, value});
  return pairs;
}

bool HeaderList::contains(std::string_view name) const {
  return std::ranges::any_of(headers_, is_named(name));
}

std::optional<std::string> HeaderList::get(std::string_view name) const {
  std::optional<std::string> combined;
  for (const Header& header : headers_)
    if (is_named(name)(header)) combined = combined ? concat(*combined, ", ", header.second) : header.second;
  return combined;
}

std::vector<std::string> HeaderList::get_split(std::string_view name) const {
  const std::optional<std::string> value = get(name);
  if (!value) return {};
  const std::vector<std::string_view> items = url::split_header_value(*value);
  return {items.begin(), items.end()};
}

std::optional<url::MimeType> HeaderList::mime_type() const {
  return url::MimeType::extract(get("Content-Type").value_or(""));
}

std::vector<HeaderList::Header> HeaderList::sorted_and_combined() const {
  std::multimap<std::string, std::string_view> sorted;
  for (const auto& [name, value] : headers_) sorted.emplace(to_ascii_lower(name), value);
  std::vector<Header> combined;
  for (const auto& [name, value] : sorted) {
    if (!combined.empty() && combined.back().first == name && name != "set-cookie")
      combined.back().second += concat(", ", value);
    else
      combined.emplace_back(name, value);
  }
  return combined;
}

void HeaderList::set(std::string_view name, std::string_view value) {
  const auto first = std::ranges::find_if(headers_, is_named(name));
  if (first == headers_.end()) return append(name, value);
  first->second = value;
  headers_.erase(std::remove_if(first + 1, headers_.end(), is_named(name)), headers_.end());
}

void HeaderList::set_if_absent(std::string_view name, std::string_view value) {
  if (!contains(name)) append(name, value);
}

void HeaderList::remove(std::string_view name) { std::erase_if(headers_, is_named(name)); }

}  // namespace skiff::web
