#pragma once

#include "host/driver/launcher.h"
#include "host/serve/cdp_relay.h"
#include "host/serve/driver_server_options.h"

namespace skiff::serve {

// CDP's discovery under /json, and its WebSockets.
class CdpEndpoints {
 public:
  CdpEndpoints(driver::Launcher& launcher, const DriverServerOptions& options);

  // `path` has no query and no trailing slash.
  Task<HttpResponse> discover(std::string_view path, const HttpRequest& request);
  Task<HttpResponse> upgrade(std::string_view path, const HttpRequest& request);

  Task<Result<Json::Array>> pages();
  // Only the address of the browser's socket, with no token.
  std::string browser_url() const;
  int64_t connections() const { return connections_; }

  // "host:port", as clients should name the server.
  std::string authority;

 private:
  Task<Result<Json>> call(std::string_view method, Json params = {});
  Task<Result<Json>> answer(std::string_view path, const HttpRequest& request);
  Task<Result<void>> start_afresh();
  Json describe(const Json& target, const HttpRequest& request) const;

  driver::Launcher& launcher_;
  const DriverServerOptions& options_;
  std::string browser_path_;
  io::Semaphore places_;
  // Live or waiting for a place.
  int64_t connections_ = 0;
  RelayGroup shared_sockets_;
  io::Jobs jobs_;
};

}  // namespace skiff::serve
