#pragma once

#include "host/browser/light/network/socket_events.h"
#include "host/browser/light/services/engine_link.h"
#include "host/net/network.h"
#include "host/net/page_socket.h"

namespace skiff::browser {

// One engine process's WebSockets, each an open `websocket.open` call.
class SocketService {
 public:
  SocketService(EngineLink& link, net::Network& network, net::CookieJar& cookies)
      : link_(link), network_(network), cookies_(cookies) {}

  // `inspector` is that of the tab whose page asks.
  void open(uint32_t id, Json params, std::shared_ptr<NetworkInspector> inspector);
  // `bytes` begins with the message's kind.
  void send(uint32_t id, std::string_view bytes);
  void credit(uint32_t id, int64_t consumed);
  void cancel(uint32_t id);

 private:
  using Message = net::PageSocket::Message;

  struct Connection {
    Connection(std::shared_ptr<NetworkInspector> inspector, const Json& params)
        : events(std::move(inspector), params) {}

    SocketEvents events;
    std::unique_ptr<net::PageSocket> socket;
    std::deque<Message> unsent;
    size_t unsent_bytes = 0;
    int64_t credit = channel::stream_window_bytes;
    bool is_closing = false;
    io::Condition changed;
    io::Promise<Result<void>> ended;
    io::Timer close_deadline;
    io::Jobs pumps;
    io::Jobs::Id job = 0;
  };

  Task<> serve(uint32_t id, Json params);
  Task<Result<Json>> connect(Connection& connection, const Json& params);
  Task<Result<void>> read(uint32_t id, Connection& connection);
  Task<Result<void>> write(uint32_t id, Connection& connection);
  static void enqueue(Connection& connection, Message message);

  EngineLink& link_;
  net::Network& network_;
  net::CookieJar& cookies_;
  std::map<uint32_t, Connection> connections_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
