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
  Result<void> allow_private(std::string_view host_or_range);

  bool blocks_anything() const { return blocks_private_ || !blocked_.empty(); }
  bool allows(std::string_view host, const IpAddress& address) const;

 private:
  bool blocks_private_ = false;
  std::vector<AddressRange> blocked_;
  std::vector<AddressRange> exempt_;
  std::vector<AddressRange> allowed_private_;
  std::vector<std::string> allowed_private_hosts_;
};

}  // namespace skiff::net
