#include "url/site.h"

#include <libpsl.h>

#include "base/strings.h"

namespace skiff::url {

std::string_view registrable_domain(const std::string& host) {
  // A host that ends in a number is an IPv4 address.
  const bool is_address = host.starts_with('[') || parse_integer(host.substr(host.rfind('.') + 1));
  const char* domain = is_address ? nullptr : psl_registrable_domain(psl_builtin(), host.c_str());
  return domain ? domain : "";
}

bool is_same_site(const Origin& a, const Origin& b) {
  if (a.is_opaque() || b.is_opaque()) return a == b;
  if (a.scheme() != b.scheme()) return false;
  const std::string_view domain = registrable_domain(a.host());
  return domain.empty() ? a.host() == b.host() : domain == registrable_domain(b.host());
}

}  // namespace skiff::url
