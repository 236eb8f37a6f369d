#include "base/strings.h"
#include "host/browser/chromium/chromium_link.h"
#include "host/browser/chromium/request_gate.h"
#include "host/net/network.h"
#include "host/net/websocket.h"

namespace skiff::browser {
namespace {

class SocketLink final : public ChromiumLink {
 public:
  explicit SocketLink(std::unique_ptr<net::WebSocket> socket) : socket_(std::move(socket)) {}
  void send(std::string_view message) override { socket_->send(std::string(message)); }

 private:
  std::unique_ptr<net::WebSocket> socket_;
};

Task<Result<url::Url>> discover_socket(const std::string& endpoint, net::Network& network) {
  const url::Url given =
      CO_UNWRAP(net::parse_url(endpoint.contains("://") ? endpoint : "http://" + endpoint));
  if (!given.is_http()) co_return given;
  const url::Url discovery = CO_UNWRAP(net::parse_url(concat("/json/version", given.search()), &given));
  const net::Response response = CO_TRY(network.transport().send({.url = discovery}));
  const std::string text = CO_TRY(net::read_all(*response.body, 1U << 20U));
  const auto socket = url::Url::parse(Json::parse(text).value_or(Json())["webSocketDebuggerUrl"].string());
  if (!socket) co_return fail(concat("/json/version (HTTP ", response.status, ") names no debugger socket"));
  co_return *socket;
}

}  // namespace

Task<Result<std::unique_ptr<ChromiumLink>>> attach_to_chromium(const Options& options, net::Network& network,
                                                               ClientCallbacks callbacks) {
  if (RequestGate::is_needed(network.options()) || !network.options().proxy.empty() ||
      network.options().addresses.blocks_anything())
    co_return fail(
        "a browser at --cdp-endpoint has its own network settings; leave Skiff's network flags out");
  const Result<url::Url> url = co_await discover_socket(options.cdp_endpoint, network);
  auto socket = url.and_then([&](const url::Url& found) {
    return net::WebSocket::connect(
        found, network.options(), [callbacks](const std::string& message) { callbacks.on_message(message); },
        [callbacks] { callbacks.on_browser_gone("the browser at --cdp-endpoint closed the connection"); });
  });
  if (!socket) co_return fail(concat("cannot attach to --cdp-endpoint: ", net::describe(socket.error())));
  co_return std::make_unique<SocketLink>(std::move(*socket));
}

}  // namespace skiff::browser
