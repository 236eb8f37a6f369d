#pragma once

#include <map>
#include <optional>
#include <string>

#include "base/json.h"
#include "url/url.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#import-maps
class ImportMap {
 public:
  // Adds an import map's rules; earlier ones win.
  Result<void> merge(std::string_view text, const url::Url& base_url);
  // https://html.spec.whatwg.org/#resolve-a-module-specifier
  Result<url::Url> resolve(std::string_view specifier, const url::Url& base_url) const;

 private:
  // In descending order, so that the longest of the matching prefixes comes first. No URL blocks a specifier.
  using Rules = std::map<std::string, std::optional<url::Url>, std::greater<>>;

  static Result<void> merge_rules(Rules& rules, const Json& given, const url::Url& base_url);
  static Result<std::optional<url::Url>> match(const Rules& rules, std::string_view specifier,
                                               bool allows_prefixes);

  Rules imports_;
  std::map<std::string, Rules, std::greater<>> scopes_;
};

}  // namespace skiff::web
