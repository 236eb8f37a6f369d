#pragma once

#include "host/browser/light/network/network_inspector.h"
#include "host/net/page_socket.h"

namespace skiff::browser {

// Tells a tab's clients of one WebSocket, which is open to them for as long as this lives.
class SocketEvents {
 public:
  // `params` are those of `websocket.open`.
  SocketEvents(std::shared_ptr<NetworkInspector> inspector, const Json& params);
  SocketEvents(const SocketEvents&) = delete;
  SocketEvents& operator=(const SocketEvents&) = delete;
  ~SocketEvents() { emit("Network.webSocketClosed", {}); }

  const NetworkInspector& inspector() const { return *inspector_; }
  void will_send_handshake(const net::Request& request) const;
  void did_receive_handshake(const net::Headers& headers) const;
  void did_send(const net::PageSocket::Message& message) const {
    show("Network.webSocketFrameSent", message, true);
  }
  void did_receive(const net::PageSocket::Message& message) const {
    show("Network.webSocketFrameReceived", message, false);
  }
  void did_fail(const Error& error) const;

 private:
  void show(std::string_view event, const net::PageSocket::Message& message, bool is_masked) const;
  void emit(std::string_view event, Json params) const;

  std::shared_ptr<NetworkInspector> inspector_;
  std::string request_id_;
};

}  // namespace skiff::browser
