#pragma once

#include "host/driver/launcher.h"
#include "host/serve/driver_server_options.h"
#include "host/serve/lifecycle.h"

// https://w3c.github.io/webdriver/
namespace skiff::serve::webdriver {

class Session;

class Endpoints {
 public:
  Endpoints(driver::Launcher& launcher, const DriverServerOptions& options, const Lifecycle& lifecycle)
      : launcher_(launcher), options_(options), lifecycle_(lifecycle) {}

  // `path` has no query and no trailing slash.
  static bool serves(std::string_view path);
  Task<HttpResponse> answer(std::string_view path, const HttpRequest& request);
  int64_t session_count() const { return std::ssize(sessions_); }

 private:
  struct Entry {
    std::shared_ptr<Session> session;
    io::Timer idle;
  };

  Task<Result<Json>> route(std::string_view path, const HttpRequest& request);
  Task<Result<Json>> open_session(const Json& request);
  Task<Result<Json>> run_in_session(std::string id, std::string_view rest, std::string_view method,
                                    Json body);
  void restart_idle_timer(const std::string& id);

  driver::Launcher& launcher_;
  const DriverServerOptions& options_;
  const Lifecycle& lifecycle_;
  std::map<std::string, Entry> sessions_;
};

}  // namespace skiff::serve::webdriver
