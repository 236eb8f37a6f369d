#pragma once

#include "host/browser/browser.h"
#include "host/cdp/client.h"
#include "host/net/network.h"

namespace skiff::driver {

// A running browser and the driver's connection to it.
struct BrowserLink {
  explicit BrowserLink(std::unique_ptr<browser::Browser> running);
  BrowserLink(const BrowserLink&) = delete;
  BrowserLink& operator=(const BrowserLink&) = delete;

  std::unique_ptr<browser::Browser> browser;
  cdp::Client client;
  std::unique_ptr<browser::Connection> connection;
};

// Starts the browser that all sessions share, and starts it again if it dies. It must outlive them.
class Launcher {
 public:
  Launcher(browser::Options options, net::Options network)
      : options_(std::move(options)), network_(std::move(network)) {}

  const browser::Options& options() const { return options_; }
  net::Network& network() { return network_; }

  // Starts it in the background.
  void prepare();
  Task<Result<std::shared_ptr<BrowserLink>>> link();
  // The same settings on Chromium, for the sessions that `--engine auto` moves.
  Launcher& chromium();

 private:
  Task<> launch();

  browser::Options options_;
  net::Network network_;
  std::optional<Result<std::shared_ptr<BrowserLink>>> launched_;
  bool is_launching_ = false;
  io::Condition launch_ended_;
  std::unique_ptr<Launcher> chromium_;
  io::Jobs jobs_;
};

}  // namespace skiff::driver
