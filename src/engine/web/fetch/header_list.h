#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json.h"
#include "url/mime_type.h"

namespace skiff::web {

// Names and values are text with one code point per byte. Names match in any case.
// https://fetch.spec.whatwg.org/#concept-header-list
class HeaderList {
 public:
  using Header = std::pair<std::string, std::string>;

  // From and to `[[name, value]]`.
  static HeaderList from_json(const Json& pairs);
  Json to_json() const;

  bool contains(std::string_view name) const;
  // All values of that name, joined by ", ".
  std::optional<std::string> get(std::string_view name) const;
  // The comma-separated items of all values of that name.
  std::vector<std::string> get_split(std::string_view name) const;
  std::optional<url::MimeType> mime_type() const;
  // https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
  std::vector<Header> sorted_and_combined() const;

  void append(std::string_view name, std::string_view value) { headers_.emplace_back(name, value); }
  void set(std::string_view name, std::string_view value);
  void set_if_absent(std::string_view name, std::string_view value);
  void remove(std::string_view name);

  bool empty() const { return headers_.empty(); }
  auto begin() const { return headers_.begin(); }
  auto end() const { return headers_.end(); }

 private:
  std::vector<Header> headers_;
};

}  // namespace skiff::web
