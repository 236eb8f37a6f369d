#include "url/site.h"

#include <libpsl.h>

#include "base/strings.h"

namespace skiff::url {
namespace {

std::string_view site_of(const std::string& host) {
  // A host that ends in a number is an IPv4 address.
  const bool is_address = host.starts_with('[') || parse_integer(host.substr(host.rfind('.') + 1));
  const char* domain = is_address ? nullptr : psl_registrable_domain(psl_builtin(), host.c_str());
  return domain ? std::string_view(domain) : host;
}

}  // namespace

bool is_same_site(const Origin& a, const Origin& b) {
  if (a.is_opaque() || b.is_opaque()) return a == b;
  return a.scheme() == b.scheme() && site_of(a.host()) == site_of(b.host());
}

}  // namespace skiff::url
