#include "host/browser/light/services/socket_service.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/net/site.h"

namespace skiff::browser {
namespace {

using channel::Type;
using Kind = net::PageSocket::Message::Kind;

constexpr size_t max_unsent_bytes = 256U << 20U;
constexpr size_t max_close_bytes = 125;
constexpr io::Milliseconds close_timeout = 5000;

}  // namespace

void SocketService::open(uint32_t id, Json params, std::shared_ptr<NetworkInspector> inspector) {
  const int64_t limit = network_.options().max_web_sockets;
  if (std::ssize(connections_) >= limit ||
      !connections_.try_emplace(id, std::move(inspector), params).second) {
    const std::string why = concat("the page has ", limit, " sockets open, which is --ws-max-concurrent");
    return link_.send_outcome(Type::Reply, id, fail(net::cause::other, why));
  }
  const io::Jobs::Id job = jobs_.start(serve(id, std::move(params)));
  if (const auto found = connections_.find(id); found != connections_.end()) found->second.job = job;
}

Task<> SocketService::serve(uint32_t id, Json params) {
  Connection& connection = connections_.at(id);
  const Result<Json> accepted = co_await connect(connection, params);
  if (!accepted) connection.events.did_fail(accepted.error());
  link_.send_outcome(Type::Reply, id, accepted);
  if (accepted) {
    connection.pumps.start(io::resolve_with(connection.ended, write(id, connection)));
    connection.pumps.start(io::resolve_with(connection.ended, read(id, connection)));
    const Result<void> outcome = co_await connection.ended;
    if (!outcome && outcome.error().kind != net::cause::connection_lost)
      connection.events.did_fail(outcome.error());
    link_.send_outcome(Type::End, id, outcome.transform([] { return Json(); }));
  }
  connections_.erase(id);
}

// https://websockets.spec.whatwg.org/#concept-websocket-establish
Task<Result<Json>> SocketService::connect(Connection& connection, const Json& params) {
  net::PageRequest overridden{.request = {.url = CO_UNWRAP(net::parse_url(params["url"].string()))}};
  net::Request& request = overridden.request;
  if (!is_one_of(request.url.scheme(), {"ws", "wss"}))
    co_return fail(net::cause::unsupported_protocol, "a WebSocket's URL must be ws: or wss:");
  url::Url http_url = request.url;
  http_url.set_protocol(request.url.scheme() == "ws" ? "http" : "https");
  const NetworkInspector& inspector = connection.events.inspector();
  CO_UNWRAP(inspector.prepare(overridden));
  if (inspector.conditions_for(request.url).value_or(Conditions()).is_offline)
    co_return fail(net::cause::offline, "a client has taken the page offline");
  CO_TRY(network_.admit(request.url, /*is_top_level_navigation=*/false));
  CO_TRY(network_.admit(http_url, /*is_top_level_navigation=*/false, overridden.obeys_robots));

  using enum net::CookieAccess::Site;
  const bool from_same_site = net::is_same_site(params["initiator"].string(), http_url) &&
                              net::is_same_site(params["siteForCookies"].string(), http_url);
  const net::CookieAccess access{.site = from_same_site ? Same : Cross};
  net::set_header(request.headers, {"Origin", params["initiator"].string()});
  net::set_header(request.headers, {"Sec-WebSocket-Protocol", params["protocols"].string()});
  net::set_header(request.headers, {"Cookie", cookies_.header_for(http_url, access)});
  network_.add_standing_headers(request.headers);
  if (!std::ranges::all_of(request.headers, [](const net::Header& header) { return net::is_valid(header); }))
    co_return fail(net::cause::invalid_request, "a header of the handshake is not valid");
  std::erase_if(request.headers, [](const net::Header& header) { return header.value.empty(); });

  connection.events.will_send_handshake(request);
  connection.socket = net::PageSocket::create(network_.options(), request);
  const net::Headers headers = CO_TRY(connection.socket->handshake());
  connection.events.did_receive_handshake(headers);
  for (const auto& [name, value] : headers)
    if (equals_ignoring_case(name, "Set-Cookie")) cookies_.receive(value, http_url, access);
  if (net::find_header(headers, "Sec-WebSocket-Extensions"))
    co_return fail(net::cause::bad_response, "the server chose an extension that was not offered");
  co_return Json{{"protocol", from_latin1(net::combined_header(headers, "Sec-WebSocket-Protocol"))}};
}

Task<Result<void>> SocketService::read(uint32_t id, Connection& connection) {
  for (bool is_closed = false; !is_closed;) {
    while (connection.credit <= 0) co_await connection.changed.changed();
    const Message message = CO_TRY(connection.socket->receive());
    connection.events.did_receive(message);
    connection.credit -= std::ssize(message.bytes) + 1;
    link_.send(Type::Data, id, {}, concat(std::to_underlying(message.kind), message.bytes));
    is_closed = message.kind == Kind::Close;
    if (is_closed) enqueue(connection, message);
  }
  while (!connection.unsent.empty()) co_await connection.changed.changed();
  co_return {};
}

// It ends only by failing.
Task<Result<void>> SocketService::write(uint32_t id, Connection& connection) {
  for (;;) {
    while (connection.unsent.empty()) co_await connection.changed.changed();
    Message message = std::move(connection.unsent.front());
    const size_t size = message.bytes.size();
    const bool is_data = message.kind != Kind::Close;
    CO_TRY(connection.socket->send(std::move(message)));
    connection.unsent.pop_front();
    connection.unsent_bytes -= size;
    connection.changed.notify();
    if (is_data) link_.send(Type::Data, id, {}, concat('s', size));
  }
}

void SocketService::enqueue(Connection& connection, Message message) {
  if (connection.is_closing) return;
  const auto end = [&connection](ErrorKind kind, const char* why) {
    connection.ended.resolve(fail(kind, why));
  };
  if ((connection.unsent_bytes += message.bytes.size()) > max_unsent_bytes)
    return end(net::cause::too_large, "too much is waiting to be sent");
  if (message.kind == Kind::Close) {
    connection.is_closing = true;
    message.bytes.resize(std::min(message.bytes.size(), max_close_bytes));
    connection.close_deadline.start(close_timeout,
                                    [end] { end(net::cause::timed_out, "the server did not close"); });
  }
  connection.events.did_send(message);
  connection.unsent.push_back(std::move(message));
  connection.changed.notify();
}

void SocketService::send(uint32_t id, std::string_view bytes) {
  const auto found = connections_.find(id);
  if (found == connections_.end() || bytes.empty() || !std::string_view("tbc").contains(bytes.front()))
    return;
  enqueue(found->second, {Kind{bytes.front()}, std::string(bytes.substr(1))});
}

void SocketService::credit(uint32_t id, int64_t consumed) {
  const auto found = connections_.find(id);
  if (found == connections_.end()) return;
  constexpr int64_t window = channel::stream_window_bytes;
  found->second.credit =
      std::min(found->second.credit + std::clamp<int64_t>(consumed, 0, channel::max_message_bytes), window);
  found->second.changed.notify();
}

void SocketService::cancel(uint32_t id) {
  if (const auto cancelled = connections_.extract(id)) jobs_.cancel(cancelled.mapped().job);
}

}  // namespace skiff::browser
