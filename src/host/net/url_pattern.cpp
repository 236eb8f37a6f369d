#include "host/net/url_pattern.h"

#include "base/strings.h"
#include "host/net/wildcard.h"

namespace skiff::net {

std::optional<UrlPattern> UrlPattern::parse(std::string_view text) {
  const size_t scheme_end = text.find("://");
  if (scheme_end == std::string_view::npos || text.find_first_of("(){}\\#@") != std::string_view::npos)
    return std::nullopt;
  UrlPattern pattern;
  pattern.scheme_ = to_ascii_lower(text.substr(0, scheme_end));
  text.remove_prefix(scheme_end + 3);
  if (const size_t query = text.find('?'); query != std::string_view::npos) {
    pattern.query_ = text.substr(query + 1);
    text = text.substr(0, query);
  }
  if (const size_t path = text.find('/'); path != std::string_view::npos) {
    pattern.path_ = text.substr(path);
    text = text.substr(0, path);
  }
  if (const size_t port = text.rfind(':'); port != std::string_view::npos && !text.ends_with(']')) {
    pattern.port_ = text.substr(port + 1);
    text = text.substr(0, port);
  }
  pattern.host_ = to_ascii_lower(text);
  const bool has_named_group = pattern.path_.contains(':') || pattern.query_.contains(':') ||
                               pattern.port_.find_first_not_of("0123456789*") != std::string::npos;
  return has_named_group ? std::nullopt : std::optional(pattern);
}

bool UrlPattern::matches(const url::Url& url) const {
  const std::string_view search = url.search();
  return matches_wildcard(scheme_, url.scheme()) && matches_wildcard(host_, url.hostname()) &&
         (matches_wildcard(port_, url.port()) || port_ == concat(url.port_or_default().value_or(0))) &&
         matches_wildcard(path_, url.pathname()) &&
         matches_wildcard(query_, search.substr(search.empty() ? 0 : 1));
}

}  // namespace skiff::net
