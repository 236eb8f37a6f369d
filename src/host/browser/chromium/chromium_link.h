#pragma once

#include "host/browser/browser.h"
#include "host/net/options.h"

namespace skiff::browser {

// Carries CDP messages to and from a Chromium. Destroying it ends a Chromium that it started.
class ChromiumLink {
 public:
  virtual ~ChromiumLink() = default;
  virtual void send(std::string_view message) = 0;
};

// Starts Chromium on a pipe. With a `guarded_proxy`, that URL is its only way to the network.
Result<std::unique_ptr<ChromiumLink>> start_chromium(const Options& options, const net::Options& network,
                                                     const std::string& guarded_proxy,
                                                     ClientCallbacks callbacks);
// Connects to the running browser at `options.cdp_endpoint`.
Task<Result<std::unique_ptr<ChromiumLink>>> attach_to_chromium(const Options& options, net::Network& network,
                                                               ClientCallbacks callbacks);

}  // namespace skiff::browser
