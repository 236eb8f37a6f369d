#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace skiff::net {

// IPv6, with IPv4 in its mapped form.
using IpAddress = std::array<uint8_t, 16>;

// An IPv6 address may be in brackets.
std::optional<IpAddress> parse_ip_address(std::string_view text);
// A loopback address, `localhost` or a name under it.
bool is_loopback_host(std::string_view host);

struct AddressRange {
  // CIDR notation, or one address.
  static std::optional<AddressRange> parse(std::string_view text);
  bool contains(const IpAddress& address) const;

  IpAddress first{};
  unsigned prefix_bits = 0;
};

// Which addresses may be connected to.
class AddressPolicy {
 public:
  void block_private_networks() { blocks_private_ = true; }
  // A leading "-" exempts the range from all blocking.
  Result<void> block(std::string_view range);
  // A host, a host and port, or a range.
  Result<void> allow_private(std::string_view entry);

  bool blocks_anything() const { return blocks_private_ || !blocked_.empty(); }
  bool allows(std::string_view host, const IpAddress& address, uint16_t port = 0) const;
  // Whether the host is refused as it is written, with no look-up.
  bool refuses_unresolved(std::string_view host, uint16_t port) const;

 private:
  bool is_allowed_by_name(std::string_view host, uint16_t port) const;

  bool blocks_private_ = false;
  std::vector<AddressRange> blocked_;
  std::vector<AddressRange> exempt_;
  std::vector<AddressRange> allowed_private_;
  // Port 0 is any.
  std::vector<std::pair<std::string, uint16_t>> allowed_private_hosts_;
};

}  // namespace skiff::net
