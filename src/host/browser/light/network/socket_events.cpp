#include "host/browser/light/network/socket_events.h"

#include "base/net_error.h"
#include "base/strings.h"

namespace skiff::browser {

SocketEvents::SocketEvents(std::shared_ptr<NetworkInspector> inspector, const Json& params)
    : inspector_(std::move(inspector)), request_id_(params["requestId"].string()) {
  inspector_->emit(
      "Network.webSocketCreated",
      {{"requestId", request_id_}, {"url", params["url"].string()}, {"initiator", {{"type", "script"}}}});
}

void SocketEvents::emit(std::string_view event, Json params) const {
  inspector_->emit(
      event, params.set("requestId", request_id_).set("timestamp", static_cast<double>(io::now()) / 1000));
}

void SocketEvents::will_send_handshake(const net::Request& request) const {
  net::Headers headers = request.headers;
  headers.insert(headers.end(), {{"Host", std::string(request.url.host())},
                                 {"Connection", "Upgrade"},
                                 {"Upgrade", "websocket"},
                                 {"Sec-WebSocket-Version", "13"}});
  emit("Network.webSocketWillSendHandshakeRequest",
       {{"wallTime", net::current_time()},
        {"request", Json::object().set("headers", headers_to_object(headers))}});
}

void SocketEvents::did_receive_handshake(const net::Headers& headers) const {
  const Json response{
      {"status", 101}, {"statusText", net::reason_phrase(101)}, {"headers", headers_to_object(headers)}};
  emit("Network.webSocketHandshakeResponseReceived", Json::object().set("response", response));
}

void SocketEvents::show(std::string_view event, const net::PageSocket::Message& message,
                        bool is_masked) const {
  using enum net::PageSocket::Message::Kind;
  if (message.kind == Close || !inspector_->is_watched()) return;
  Json frame{{"opcode", message.kind == Text ? 1 : 2},
             {"mask", is_masked},
             {"payloadData", message.kind == Text ? message.bytes : base64_encode(message.bytes)}};
  emit(event, Json::object().set("response", std::move(frame)));
}

void SocketEvents::did_fail(const Error& error) const {
  emit("Network.webSocketFrameError",
       {{"errorMessage", error.kind == net::cause::bad_response
                             ? error.message
                             : concat("Error in connection establishment: ", net_error_of(error).text)}});
}

}  // namespace skiff::browser
