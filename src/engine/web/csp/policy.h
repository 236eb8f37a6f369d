#pragma once

#include <map>
#include <string>
#include <vector>

#include "url/url.h"

// Reading policies and matching their sources. https://w3c.github.io/webappsec-csp/
namespace skiff::web::csp {

// A directive's value.
class SourceList {
 public:
  explicit SourceList(std::vector<std::string> sources) : sources_(std::move(sources)) {}

  const std::vector<std::string>& sources() const { return sources_; }
  // `keyword` has no quotes.
  bool has_keyword(std::string_view keyword) const;
  // After a redirect paths do not count, so that a page cannot learn where it led.
  bool matches_url(const url::Url& url, const url::Origin& self, bool is_redirected) const;
  bool matches_nonce(std::string_view nonce) const;
  bool matches_hash_of(std::string_view text) const;
  // Whether it lists every hash of an `integrity` attribute.
  bool matches_integrity(std::string_view metadata) const;
  bool has_nonce_or_hash() const;

 private:
  std::vector<std::string> sources_;
};

struct Policy {
  // The list that governs `directive`: its own, or the one that it falls back on. Null if there is none.
  const SourceList* list_for(std::string_view directive) const;

  std::string text;
  bool is_report_only = false;
  url::Origin self;
  std::map<std::string, SourceList, std::less<>> directives;
};

using Policies = std::vector<Policy>;

Policy parse_policy(std::string_view text, const url::Origin& self);

}  // namespace skiff::web::csp
