#include "host/net/site.h"

#include <libpsl.h>

#include "host/net/address_policy.h"

namespace skiff::net {

bool is_public_suffix(const std::string& domain) {
  return psl_is_public_suffix(psl_builtin(), domain.c_str()) != 0;
}

std::string site_of(std::string_view host) {
  std::string name(host);
  if (parse_ip_address(host)) return name;
  const char* registrable = psl_registrable_domain(psl_builtin(), name.c_str());
  return registrable ? std::string(registrable) : name;
}

bool is_same_site(const url::Url& a, const url::Url& b) {
  const auto is_secure = [](const url::Url& url) { return url.scheme() == "https" || url.scheme() == "wss"; };
  if (is_secure(a) != is_secure(b) || a.hostname().empty()) return false;
  return a.hostname() == b.hostname() || site_of(a.hostname()) == site_of(b.hostname());
}

bool is_same_site(std::string_view address, const url::Url& url) {
  const std::optional<url::Url> parsed = url::Url::parse(address);
  return parsed && is_same_site(*parsed, url);
}

bool domain_matches(std::string_view host, std::string_view domain) {
  if (host == domain) return true;
  return host.ends_with(domain) && host[host.size() - domain.size() - 1] == '.' && !parse_ip_address(host);
}

}  // namespace skiff::net
