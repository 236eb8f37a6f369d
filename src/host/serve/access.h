#pragma once

#include "host/serve/http_server.h"

namespace skiff::serve {

// Who may use a server that drives a browser.
struct Access {
  // A token is required beyond loopback.
  Result<void> validate() const;
  // 403 for a web page or a rebound DNS name, 401 without the token; nothing for a request that may go on.
  std::optional<HttpResponse> refusal(const HttpRequest& request) const;
  // The same for CDP and WebDriver, where no page is trusted and no name but these, whatever the address.
  std::optional<HttpResponse> driver_refusal(const HttpRequest& request) const;

  std::string host = "127.0.0.1";
  std::string token;
  // For driver_refusal().
  std::string advertised_host;
  std::vector<std::string> allowed_origins;
};

// The value of a parameter in the query of a request's target.
std::optional<std::string> query_parameter(const HttpRequest& request, std::string_view name);

}  // namespace skiff::serve
