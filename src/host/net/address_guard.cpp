#include "host/net/address_guard.h"

#include <arpa/inet.h>

#include "base/strings.h"

namespace skiff::net {
namespace {

std::string address_text(const curl_sockaddr& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  const void* bytes = &reinterpret_cast<const sockaddr_in*>(&address.addr)->sin_addr;
  if (address.family == AF_INET6) bytes = &reinterpret_cast<const sockaddr_in6*>(&address.addr)->sin6_addr;
  inet_ntop(address.family, bytes, text.data(), text.size());
  return text.data();
}

}  // namespace

AddressGuard::AddressGuard(CURL* transfer, const Options& options, std::string_view host)
    : policy_(options.addresses), host_(host) {
  if (!policy_.blocks_anything() || !options.proxy.empty()) return;
  curl_easy_setopt(transfer, CURLOPT_OPENSOCKETFUNCTION, &open_allowed_socket);
  curl_easy_setopt(transfer, CURLOPT_OPENSOCKETDATA, this);
}

curl_socket_t AddressGuard::open_allowed_socket(void* self, curlsocktype, curl_sockaddr* address) {
  auto& guard = *static_cast<AddressGuard*>(self);
  const std::string text = address_text(*address);
  const auto parsed = parse_ip_address(text);
  // The port is at the same place in both families' addresses.
  const uint16_t port = ntohs(reinterpret_cast<const sockaddr_in*>(&address->addr)->sin_port);
  if (parsed && guard.policy_.allows(guard.host_, *parsed, port))
    return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
  guard.refused_address_ = text;
  return CURL_SOCKET_BAD;
}

std::optional<Error> AddressGuard::refusal(CURLcode code) const {
  if (code != CURLE_COULDNT_CONNECT || refused_address_.empty()) return std::nullopt;
  return Error{cause::address_blocked, concat(host_, " is at the blocked address ", refused_address_)};
}

}  // namespace skiff::net
