#pragma once

#include <curl/curl.h>

#include "host/net/options.h"

namespace skiff::net {

// Keeps one transfer from connecting to a blocked address, whatever its host name resolves to.
class AddressGuard {
 public:
  // It must outlive the transfer's use.
  AddressGuard(CURL* transfer, const Options& options, std::string_view host);
  AddressGuard(const AddressGuard&) = delete;
  AddressGuard& operator=(const AddressGuard&) = delete;

  // The error, if this is why the transfer ended with `code`.
  std::optional<Error> refusal(CURLcode code) const;

 private:
  static curl_socket_t open_allowed_socket(void* self, curlsocktype purpose, curl_sockaddr* address);

  const AddressPolicy& policy_;
  std::string host_;
  std::string refused_address_;
};

}  // namespace skiff::net
