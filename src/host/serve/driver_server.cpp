#include "host/serve/driver_server.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/serve/web_socket.h"

namespace skiff::serve {
namespace {

std::string advertised_host(const Access& access) {
  std::string host = access.advertised_host.empty() ? access.host : access.advertised_host;
  if (is_one_of(host, {"0.0.0.0", "::"})) host = "127.0.0.1";
  return host.contains(':') && !host.starts_with('[') ? concat('[', host, ']') : host;
}

std::string gauge(std::string_view name, std::string_view help, int64_t value) {
  return concat("# HELP ", name, ' ', help, "\n# TYPE ", name, " gauge\n", name, ' ', value, '\n');
}

}  // namespace

DriverServer::DriverServer(driver::Launcher& launcher, DriverServerOptions options)
    : options_(std::move(options)),
      cdp_(launcher, options_),
      webdriver_(launcher, options_),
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
  co_return HttpResponse{
      200,
      {{"Content-Type", "text/plain; version=0.0.4"}},
      gauge("skiff_cdp_connections", "CDP sockets that are open or queued.", cdp_.connections()) +
          gauge("skiff_webdriver_sessions", "Open WebDriver sessions.", webdriver_.session_count()) +
          gauge("skiff_pages", "Pages of the shared browser.", std::ssize(*pages))};
}

Task<HttpResponse> DriverServer::answer(HttpRequest request) {
  std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
  if (path.ends_with('/')) path.remove_suffix(1);
  // Probes come under any name and with no token, and learn nothing else.
  if (path == "/healthz") co_return HttpResponse{200, {{"Content-Type", "text/plain"}}, "ok\n"};
  if (auto refusal = options_.access.driver_refusal(request)) co_return std::move(*refusal);

  if (options_.serves_metrics && path == "/metrics") co_return co_await metrics();
  if (options_.serves_cdp && asks_for_web_socket(request)) co_return co_await cdp_.upgrade(path, request);
  if (options_.serves_cdp && (path == "/json" || path.starts_with("/json/")))
    co_return co_await cdp_.discover(path, request);
  if (options_.serves_webdriver && webdriver::Endpoints::serves(path))
    co_return co_await webdriver_.answer(path, request);
  co_return HttpResponse{404, {}, "nothing is served here\n"};
}

}  // namespace skiff::serve
