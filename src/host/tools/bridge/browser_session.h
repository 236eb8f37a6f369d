#pragma once

#include "host/tools/bridge/bridge_set.h"
#include "host/tools/bridge/errors.h"

namespace skiff::tools::bridge {

// What every session is started from.
struct Launch {
  browser::Options browser;
  net::Options network;
  driver::TabOptions tab_options;
  OfferCdp offer_cdp;
};

// A browser of its own, with one tab. Destroying it leaves no process, socket or file.
class BrowserSession {
 public:
  // `engine` is "light" or "chromium".
  explicit BrowserSession(std::string engine) : engine_(std::move(engine)) {}
  BrowserSession(const BrowserSession&) = delete;
  BrowserSession& operator=(const BrowserSession&) = delete;
  ~BrowserSession();

  Task<Result<void>> start(const Launch& launch);
  // The rest need a start that has succeeded, but for these four, which are null until they are known.
  const Json& executable_digest() const { return executable_digest_; }
  const Json& version() const { return version_; }
  Json socket_permissions() const { return socket_.empty() ? Json() : Json("0o600"); }
  const std::string& socket() const { return socket_; }

  driver::Tab& tab() const { return *tab_; }
  int64_t event_count() const { return event_count_; }
  // {href, title, ready}; null once the browser has gone.
  Task<Json> page() const;
  Task<Json> state() const;

 private:
  Task<Result<void>> connect(const Launch& launch);
  Result<void> open_socket(const OfferCdp& offer_cdp);

  std::string engine_;
  Json executable_digest_;
  Json version_;
  std::string folder_;
  std::string socket_;
  int64_t event_count_ = 0;
  std::unique_ptr<driver::Launcher> launcher_;
  std::shared_ptr<void> cdp_server_;
  std::unique_ptr<driver::Context> context_;
  driver::Tab* tab_ = nullptr;
};

}  // namespace skiff::tools::bridge
