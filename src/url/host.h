#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skiff::url {

// The host, serialized. https://url.spec.whatwg.org/#concept-host-parser
std::optional<std::string> parse_host(std::string_view input, bool is_opaque = false);

// Whether a parsed host of a special URL is an IPv4 or IPv6 address.
bool is_ip_address(std::string_view host);
// localhost and its subdomains, 127.0.0.0/8 and [::1].
bool is_loopback_host(std::string_view host);

}  // namespace skiff::url
