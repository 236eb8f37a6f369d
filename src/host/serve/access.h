#pragma once

#include "host/serve/http_server.h"

namespace skiff::serve {

// Who may use a server that drives a browser.
struct Access {
  // A token is required beyond loopback.
  Result<void> validate() const;
  // 403 for a web page or a rebound DNS name, 401 without the token; nothing for a request that may go on.
  std::optional<HttpResponse> refusal(const HttpRequest& request) const;

  std::string host = "127.0.0.1";
  std::string token;
};

}  // namespace skiff::serve
