#pragma once

#include <optional>

#include "url/url.h"

namespace skiff::net {

// An absolute pattern whose parts are text and `*`, such as `*://*.example.com:*/*.css`. Named groups and
// regular expressions are refused. https://urlpattern.spec.whatwg.org/#constructor-string-parsing
class UrlPattern {
 public:
  static std::optional<UrlPattern> parse(std::string_view text);
  bool matches(const url::Url& url) const;

 private:
  std::string scheme_;
  std::string host_;
  std::string port_;
  std::string path_ = "*";
  std::string query_ = "*";
};

}  // namespace skiff::net
