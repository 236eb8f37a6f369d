#pragma once

#include "host/cdp/client.h"
#include "host/net/network.h"

namespace skiff::browser {

// Makes the network flags hold in Chromium. Each request pauses here to be admitted; then Chromium sends it,
// or, when a flag concerns the connection itself, the host sends it and relays the response.
class RequestGate {
 public:
  using FailureHandler = std::function<void(const std::string& frame, const Error& error)>;

  static bool is_needed(const net::Options& options);
  static bool relays(const net::Options& options);

  // Chromium has few reasons for a failed request, so `on_document_failure` hears the real one.
  RequestGate(cdp::Client& client, net::Network& network, FailureHandler on_document_failure);
  io::Promise<Result<Json>> enable() const { return browser_.call("Fetch.enable"); }

 private:
  Task<> handle(Json paused);
  Task<Result<void>> pass(const Json& paused);

  cdp::Session browser_;
  net::Network& network_;
  FailureHandler on_document_failure_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
