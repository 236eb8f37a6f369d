#pragma once

#include <set>

#include "base/json.h"
#include "url/url.h"

namespace skiff::browser {

// The origins whose documents the host has given to one engine process. It may act for no others.
class OriginGrants {
 public:
  void add(const url::Url& document);
  bool is_empty() const { return origins_.empty(); }
  bool has_files() const { return origins_.contains("file://"); }

  // Fails if a call or a notice is about an origin that the process does not have. A claim to be a first
  // party is only struck out, since a page that inherits its origin may rightly have another address.
  Result<void> check(std::string_view method, Json& params) const;

 private:
  bool has(const std::string& address) const;

  std::set<std::string> origins_;
};

}  // namespace skiff::browser
