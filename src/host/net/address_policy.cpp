#include "host/net/address_policy.h"

#include <arpa/inet.h>

#include "base/strings.h"
#include "url/host.h"

namespace skiff::net {
namespace {

constexpr IpAddress ipv4_mapped_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};

bool is_in_any(const IpAddress& address, const std::vector<AddressRange>& ranges) {
  return std::ranges::any_of(ranges, [&](const AddressRange& range) { return range.contains(address); });
}

std::vector<AddressRange> ranges_of(std::string_view list) {
  std::vector<AddressRange> ranges;
  for (const std::string_view text : split_on_whitespace(list))
    if (const auto range = AddressRange::parse(text)) ranges.push_back(*range);
  return ranges;
}

// NAT64 and 6to4 addresses reach the IPv4 address inside them.
IpAddress without_tunnel(const IpAddress& address) {
  static const auto nat64 = ranges_of("64:ff9b::/96");
  static const auto six_to_four = ranges_of("2002::/16");
  const bool is_nat64 = is_in_any(address, nat64);
  if (!is_nat64 && !is_in_any(address, six_to_four)) return address;
  IpAddress inner = ipv4_mapped_prefix;
  std::copy_n(address.begin() + (is_nat64 ? 12 : 2), 4, inner.begin() + 12);
  return inner;
}

// What IANA's special-purpose registries say is not globally reachable, and multicast.
bool is_private(const IpAddress& address) {
  static const auto ranges = ranges_of(
      "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 "
      "192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b:1::/48 fc00::/7 fe80::/9 ff00::/8");
  return is_in_any(without_tunnel(address), ranges);
}

bool is_under(std::string_view host, std::string_view domain) {
  if (host.ends_with('.')) host.remove_suffix(1);
  return host == domain || host.ends_with(concat('.', domain));
}

bool is_loopback_name(std::string_view host) { return is_under(host, "localhost"); }

bool is_internal_name(std::string_view host) {
  return is_loopback_name(host) || is_under(host, "local") || is_under(host, "internal") ||
         is_under(host, "home.arpa");
}

}  // namespace

std::optional<IpAddress> parse_ip_address(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::string terminated(text);
  IpAddress address = ipv4_mapped_prefix;
  if (inet_pton(AF_INET, terminated.c_str(), &address[12]) == 1) return address;
  if (inet_pton(AF_INET6, terminated.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

bool is_loopback_host(std::string_view host) {
  static const auto loopback = ranges_of("127.0.0.0/8 ::1");
  if (const auto address = parse_ip_address(host)) return is_in_any(*address, loopback);
  return is_loopback_name(host);
}

std::optional<AddressRange> AddressRange::parse(std::string_view text) {
  const size_t slash = text.find('/');
  const auto address = parse_ip_address(text.substr(0, slash));
  const int64_t width = text.contains(':') ? 128 : 32;
  const auto bits = slash == std::string_view::npos ? width : parse_integer(text.substr(slash + 1));
  if (!address || !bits || *bits < 0 || *bits > width) return std::nullopt;
  return AddressRange{*address, static_cast<unsigned>(*bits + 128 - width)};
}

bool AddressRange::contains(const IpAddress& address) const {
  const unsigned whole_bytes = prefix_bits / 8;
  const unsigned spare_bits = prefix_bits % 8;
  return std::equal(first.begin(), first.begin() + whole_bytes, address.begin()) &&
         (spare_bits == 0 || (first.at(whole_bytes) ^ address.at(whole_bytes)) >> (8 - spare_bits) == 0);
}

Result<void> AddressPolicy::block(std::string_view text) {
  const bool exempts = text.starts_with('-');
  const auto range = AddressRange::parse(text.substr(exempts ? 1 : 0));
  if (!range) return fail(concat("'", text, "' is not a CIDR block, such as 10.0.0.0/8"));
  (exempts ? exempt_ : blocked_).push_back(*range);
  return {};
}

Result<void> AddressPolicy::allow_private(std::string_view entry) {
  if (const auto range = AddressRange::parse(entry)) {
    allowed_private_.push_back(*range);
    return {};
  }
  const size_t colon = std::min(entry.rfind(':'), entry.size());
  const std::optional<std::string> host = url::parse_host(entry.substr(0, colon));
  const bool has_port = colon < entry.size();
  const int64_t port = has_port ? parse_integer(entry.substr(colon + 1)).value_or(0) : 0;
  if (!host || host->empty() || (has_port && (port < 1 || port > UINT16_MAX)))
    return fail(concat("'", entry, "' is not a host, a host:port or a CIDR block"));
  allowed_private_hosts_.emplace_back(*host, port);
  return {};
}

bool AddressPolicy::is_allowed_by_name(std::string_view host, uint16_t port) const {
  return std::ranges::any_of(allowed_private_hosts_, [&](const auto& allowed) {
    return allowed.first == host && (allowed.second == 0 || allowed.second == port);
  });
}

bool AddressPolicy::allows(std::string_view host, const IpAddress& address, uint16_t port) const {
  if (is_in_any(address, exempt_)) return true;
  if (is_in_any(address, blocked_) || is_in_any(without_tunnel(address), blocked_)) return false;
  return !blocks_private_ || !(is_private(address) || is_internal_name(host)) ||
         is_in_any(address, allowed_private_) || is_allowed_by_name(host, port);
}

bool AddressPolicy::refuses_unresolved(std::string_view host, uint16_t port) const {
  if (const auto address = parse_ip_address(is_loopback_name(host) ? "127.0.0.1" : host))
    return !allows(host, *address, port);
  // With an exempt range, the name may yet turn out to be in it.
  return blocks_private_ && is_internal_name(host) && !is_allowed_by_name(host, port) &&
         allowed_private_.empty() && exempt_.empty();
}

}  // namespace skiff::net
