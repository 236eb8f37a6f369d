#include "engine/web/websockets/web_socket.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/fetch/http_rules.h"
#include "engine/web/fetch/request_labels.h"
#include "engine/web/html/message_event.h"
#include "engine/web/websockets/close_event.h"
#include "idl/message_event_init.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

constexpr uint16_t normal_closure = 1000;
constexpr uint16_t no_status = 1005;
constexpr uint16_t abnormal_closure = 1006;
constexpr size_t max_reason_bytes = 123;
constexpr uint64_t max_buffered_bytes = 256U << 20U;
// An open socket may stay silent for good, so it holds the page's clock only this long after any traffic.
constexpr double quiet_after_ms = 200;

Result<url::Url> parse_socket_url(std::string_view text, GlobalScope& global) {
  std::optional<url::Url> url = url::Url::parse(text, &global.base_url());
  if (url && url->is_http()) url->set_protocol(url->scheme() == "http" ? "ws" : "wss");
  if (!url || !is_one_of(url->scheme(), {"ws", "wss"}) || url->fragment())
    return fail(DomError::Syntax, concat('"', text, "\" is not a valid WebSocket URL."));
  if (csp::upgrades_insecure_requests(global) && !url->origin().is_potentially_trustworthy())
    url->set_protocol("wss");
  if (global.origin().scheme() == "https" && !url->origin().is_potentially_trustworthy())
    return fail(DomError::Security, "A page loaded over HTTPS may not open an insecure WebSocket.");
  return std::move(*url);
}

}  // namespace

// It keeps the socket alive while the connection lasts.
class WebSocket::Listener final : public runtime::CallListener {
 public:
  explicit Listener(WebSocket& socket) : socket_(&socket) {}

 private:
  void on_reply(Result<Json> reply) override {
    const js::RealmScope realm(socket_->global_->main_realm());
    socket_->did_connect(reply);
  }
  void on_data(std::string bytes) override {
    const js::RealmScope realm(socket_->global_->main_realm());
    socket_->did_receive(bytes[0], std::string_view(bytes).substr(1));
  }
  void on_end(Result<void> outcome) override {
    const js::RealmScope realm(socket_->global_->main_realm());
    socket_->did_close(outcome);
  }

  js::Persistent<WebSocket> socket_;
};

WebSocket::WebSocket(GlobalScope& global, url::Url url, std::vector<std::string> protocols)
    : global_(&global), url_(std::move(url)), offered_protocols_(std::move(protocols)) {}

Result<WebSocket*> WebSocket::create(std::string_view url,
                                     std::variant<std::string, std::vector<std::string>> protocols) {
  GlobalScope& global = GlobalScope::current();
  url::Url parsed = TRY(parse_socket_url(url, global));
  if (auto* only = std::get_if<std::string>(&protocols)) protocols = std::vector{std::move(*only)};
  auto& names = std::get<1>(protocols);
  for (const std::string& name : names)
    if (!url::is_http_token(name) || std::ranges::count(names, name) > 1)
      return fail(DomError::Syntax, concat("The subprotocol '", name, "' is invalid or repeated."));
  auto* socket = js::make<WebSocket>(global, std::move(parsed), std::move(names));
  if (global.is_active()) socket->connect();
  return socket;
}

void WebSocket::connect() {
  const js::Persistent<WebSocket> self(this);
  if (has_bad_port(url_))
    return global_->queue_task([self] { self->did_close(fail("the port is one that browsers block")); });
  if (Result<void> allowed = csp::check_url(*global_, "connect-src", url_); !allowed)
    return global_->queue_task([self, allowed] { self->did_close(allowed); });
  expect_traffic(std::nullopt);
  const RequestHome home =
      NetworkObserver::current ? NetworkObserver::current->home_of(global_, {}) : RequestHome();
  call_ = runtime::call_host(runtime::CallKind::Stream, "websocket.open",
                             {{"url", url_.href()},
                              {"targetId", home.target_id},
                              {"requestId", request_id(home, next_request_serial())},
                              {"protocols", join(offered_protocols_, ", ")},
                              {"initiator", global_->origin().serialize()},
                              {"siteForCookies", global_->site_for_cookies()}},
                             {}, std::make_shared<Listener>(*this));
  global_->on_deactivation(this, [self] { self->disconnect(); });
}

void WebSocket::did_connect(const Result<Json>& reply) {
  if (!reply) return did_close(std::unexpected(reply.error()));
  const std::string& chosen = (*reply)["protocol"].string();
  if (offered_protocols_.empty() ? !chosen.empty() : !std::ranges::contains(offered_protocols_, chosen))
    return did_close(fail("the server did not choose one of the subprotocols"));
  protocol_ = chosen;
  state_ = State::Open;
  expect_traffic(quiet_after_ms);
  fire_event(*this, "open"_atom);
}

void WebSocket::did_receive(char kind, std::string_view bytes) {
  if (kind == 's') {
    buffered_amount_ -= parse_integer(bytes).value_or(0);
    return;
  }
  if (kind == 'c') {
    close_frame_ = bytes;
    state_ = State::Closing;
    return expect_traffic(std::nullopt);
  }
  if (state_ != State::Open) return;
  if (kind == 't' && !is_valid_utf8(bytes)) return did_close(fail("a text message is not UTF-8"));
  expect_traffic(quiet_after_ms);
  MessageEventInit init;
  init.origin = url_.origin().serialize();
  if (kind == 't')
    init.data = js::to_js(bytes);
  else if (binary_type_ == "blob")
    init.data = js::make<Blob>(share_bytes(std::string(bytes)), "")->wrapper();
  else
    init.data = js::to_array_buffer(bytes);
  fire_event(*this, *MessageEvent::create("message", init));
}

// https://websockets.spec.whatwg.org/#closeWebSocket
void WebSocket::did_close(const Result<void>& outcome) {
  if (state_ == State::Closed) return;
  disconnect();
  CloseEventInit init;
  init.was_clean = close_frame_.has_value();
  init.code = close_frame_ ? no_status : abnormal_closure;
  if (close_frame_ && close_frame_->size() >= 2) {
    init.code = (static_cast<uint8_t>((*close_frame_)[0]) << 8U) | static_cast<uint8_t>((*close_frame_)[1]);
    init.reason = decode_utf8(close_frame_->substr(2));
  }
  if (!close_frame_ && !outcome) {
    global_->log_error(
        concat("WebSocket connection to '", url_.href(), "' failed: ", outcome.error().message));
    // A server that just hangs up is no error.
    if (outcome.error().kind.name != "ConnectionLost") fire_event(*this, "error"_atom);
  }
  fire_event(*this, *CloseEvent::create("close", init));
}

Result<void> WebSocket::close(std::optional<uint16_t> code, const std::optional<std::string>& reason) {
  if (code && *code != normal_closure && (*code < 3000 || *code > 4999))
    return fail(DomError::InvalidAccess, "The code must be 1000, or from 3000 to 4999.");
  if (reason && reason->size() > max_reason_bytes)
    return fail(DomError::Syntax, concat("The reason must not be longer than ", max_reason_bytes, " bytes."));
  if (state_ == State::Connecting) {
    disconnect();
    state_ = State::Closing;
    global_->queue_task([self = js::Persistent<WebSocket>(this)] {
      self->did_close(fail("it was closed before it had opened"));
    });
  } else if (state_ == State::Open) {
    const uint16_t status = code.value_or(normal_closure);
    const std::string frame =
        concat(static_cast<char>(status >> 8U), static_cast<char>(status), reason.value_or(""));
    send_frame('c', code || frame.size() > 2 ? frame : "");
    state_ = State::Closing;
    expect_traffic(std::nullopt);
  }
  return {};
}

Result<void> WebSocket::send(const BlobPart& data) {
  if (state_ == State::Connecting) return fail(DomError::InvalidState, "Still in CONNECTING state.");
  const auto* text = std::get_if<std::string>(&data);
  const auto* buffer = std::get_if<js::BufferSource>(&data);
  const std::string_view bytes = text     ? *text
                                 : buffer ? buffer->bytes()
                                          : std::string_view(*std::get<Blob*>(data)->contents());
  buffered_amount_ += bytes.size();
  if (state_ != State::Open) return {};
  if (buffered_amount_ > max_buffered_bytes) {
    state_ = State::Closing;
    global_->queue_task([self = js::Persistent<WebSocket>(this)] {
      self->did_close(fail("too much is waiting to be sent"));
    });
    return {};
  }
  send_frame(text ? 't' : 'b', bytes);
  expect_traffic(quiet_after_ms);
  return {};
}

void WebSocket::send_frame(char kind, std::string_view bytes) {
  runtime::notify_host("websocket.send", {{"call", call_}}, concat(kind, bytes));
}

void WebSocket::disconnect() {
  state_ = State::Closed;
  stop_expecting();
  runtime::cancel_call(call_);
  global_->forget_deactivation(this);
}

void WebSocket::expect_traffic(std::optional<double> for_ms) {
  stop_expecting();
  is_expecting_ = true;
  runtime::EventLoop& loop = runtime::EventLoop::current();
  loop.begin_outside_work();
  if (for_ms) quiet_timer_ = loop.post_after_real_time(*for_ms, [this] { stop_expecting(); });
}

void WebSocket::stop_expecting() {
  runtime::EventLoop::current().cancel(quiet_timer_);
  if (std::exchange(is_expecting_, false)) runtime::EventLoop::current().end_outside_work();
}

void WebSocket::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
