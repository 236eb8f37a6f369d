#include "host/serve/driver_server.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/serve/metrics.h"
#include "host/serve/web_socket.h"

namespace skiff::serve {
namespace {

std::string advertised_host(const Access& access) {
  std::string host = access.advertised_host.empty() ? access.host : access.advertised_host;
  if (is_one_of(host, {"0.0.0.0", "::"})) host = "127.0.0.1";
  return host.contains(':') && !host.starts_with('[') ? concat('[', host, ']') : host;
}

// A client that is already here may still need a socket for one of its pages.
bool is_from_new_client(std::string_view path, const HttpRequest& request) {
  return asks_for_web_socket(request) ? !path.starts_with("/devtools/page/") : path == "/json/version";
}

}  // namespace

DriverServer::DriverServer(driver::Launcher& launcher, DriverServerOptions options)
    : options_(std::move(options)),
      lifecycle_(options_.drain_seconds * 1000),
      cdp_(launcher, options_),
      webdriver_(launcher, options_, lifecycle_),
      http_(options_.max_http_message_bytes, std::bind_front(&DriverServer::answer, this)) {}

DriverServer::~DriverServer() = default;

Result<std::unique_ptr<DriverServer>> DriverServer::listen(driver::Launcher& launcher,
                                                           DriverServerOptions options) {
  auto server = std::make_unique<DriverServer>(launcher, std::move(options));
  const DriverServerOptions& chosen = server->options_;
  if (chosen.unix_socket.empty()) {
    TRY(chosen.access.validate());
    const int port = TRY(server->http_.listen(chosen.access.host, static_cast<int>(chosen.port)));
    server->cdp_.authority = concat(advertised_host(chosen.access), ':', port);
  } else {
    TRY(server->http_.listen_on_path(chosen.unix_socket));
    server->cdp_.authority = "localhost";
  }
  return server;
}

std::string DriverServer::address() const {
  return options_.unix_socket.empty() ? "http://" + cdp_.authority : options_.unix_socket;
}

void DriverServer::announce() const {
  std::vector<std::string_view> protocols;
  if (options_.serves_cdp) protocols.emplace_back("CDP");
  if (options_.serves_webdriver) protocols.emplace_back("WebDriver");
  std::ignore = io::write_all(STDERR_FILENO,
                              concat(join(protocols, " and "), " server listening on ", address(), '\n'));
}

Task<HttpResponse> DriverServer::metrics() {
  const Result<Json::Array> pages = co_await cdp_.pages();
  if (!pages) co_return HttpResponse{500, {}, pages.error().message + '\n'};
  co_return Metrics()
      .gauge("skiff_cdp_connections", "CDP sockets that are open or queued.", cdp_.connections())
      .gauge("skiff_webdriver_sessions", "Open WebDriver sessions.", webdriver_.session_count())
      .gauge("skiff_pages", "Pages of the shared browser.", std::ssize(*pages))
      .response(http_, lifecycle_.is_draining());
}

Task<> DriverServer::await_drained() {
  return lifecycle_.await_end([this] { return http_.is_idle() && webdriver_.session_count() == 0; });
}

Task<HttpResponse> DriverServer::answer(HttpRequest request) {
  const std::string_view path = path_of(request);
  if (auto probed = lifecycle_.probe(path)) co_return std::move(*probed);
  if (auto refusal = options_.access.driver_refusal(request)) co_return std::move(*refusal);
  if (lifecycle_.is_draining() && is_from_new_client(path, request)) co_return Lifecycle::refusal();

  if (options_.serves_metrics && path == "/metrics") co_return co_await metrics();
  if (options_.serves_cdp && asks_for_web_socket(request)) co_return co_await cdp_.upgrade(path, request);
  if (options_.serves_cdp && (path == "/json" || path.starts_with("/json/")))
    co_return co_await cdp_.discover(path, request);
  if (options_.serves_webdriver && webdriver::Endpoints::serves(path))
    co_return co_await webdriver_.answer(path, request);
  co_return HttpResponse{404, {}, "nothing is served here\n"};
}

}  // namespace skiff::serve
