#pragma once

#include "host/serve/cdp_endpoints.h"
#include "host/serve/lifecycle.h"
#include "host/serve/webdriver/endpoints.h"

namespace skiff::serve {

// Lets outside drivers use the launcher's browser, over CDP and WebDriver. Destroying it drops them.
class DriverServer {
 public:
  static Result<std::unique_ptr<DriverServer>> listen(driver::Launcher& launcher,
                                                      DriverServerOptions options);
  DriverServer(driver::Launcher& launcher, DriverServerOptions options);
  ~DriverServer();

  // "http://host:port", or the Unix socket's path.
  std::string address() const;
  // The browser's WebSocket. Over a Unix socket its host is `localhost`.
  std::string cdp_url() const { return cdp_.browser_url(); }
  // Writes the address on standard error, for people and for scripts that asked for port 0.
  void announce() const;
  // Never ends unless the options have a drain time.
  Task<> await_drained();

 private:
  Task<HttpResponse> answer(HttpRequest request);
  Task<HttpResponse> metrics();

  DriverServerOptions options_;
  Lifecycle lifecycle_;
  CdpEndpoints cdp_;
  webdriver::Endpoints webdriver_;
  HttpServer http_;
};

}  // namespace skiff::serve
