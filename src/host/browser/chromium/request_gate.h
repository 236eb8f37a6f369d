#pragma once

#include "host/browser/chromium/load_tracker.h"
#include "host/cdp/client.h"
#include "host/net/network.h"

namespace skiff::browser {

// Makes the network flags hold in Chromium. Each request pauses here to be admitted; then Chromium sends it,
// or, when a flag concerns the connection itself, the host sends it and relays the response.
class RequestGate {
 public:
  // The tracker of the page whose main frame this is, or null.
  using FindPage = std::function<LoadTracker*(const std::string& frame)>;

  static bool is_needed(const net::Options& options);
  static bool relays(const net::Options& options);

  RequestGate(cdp::Client& client, net::Network& network, FindPage find_page);
  io::Promise<Result<Json>> enable() const { return browser_.call("Fetch.enable"); }

 private:
  Task<> handle(Json paused);
  LoadTracker* navigating_page(const Json& paused) const;
  Task<Result<void>> pass(const Json& paused);

  cdp::Session browser_;
  net::Network& network_;
  FindPage find_page_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
