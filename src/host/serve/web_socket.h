#pragma once

#include "host/serve/http_server.h"

// The server's side of https://www.rfc-editor.org/rfc/rfc6455. Beast's needs an Asio stream, which the host's
// connections are not.
namespace skiff::serve {

bool asks_for_web_socket(const HttpRequest& request);
// The 101 response, which the caller gives a `take_over`; or a refusal.
HttpResponse answer_handshake(const HttpRequest& request);

class WebSocket {
 public:
  enum class CloseCode : uint16_t { Normal = 1000, GoingAway = 1001, BadFrame = 1002, TooLarge = 1009 };

  WebSocket(UpgradedConnection& connection, size_t max_message_bytes)
      : connection_(connection), max_message_bytes_(max_message_bytes) {}

  // The next message. Nothing once the socket has closed, as it does on a frame that breaks the rules.
  Task<std::optional<std::string>> receive();
  // A client that has fallen too far behind in reading is dropped.
  void send(std::string_view text);
  void close(CloseCode code, std::string_view reason);

 private:
  enum class Opcode : uint8_t { Continuation = 0, Text = 1, Binary = 2, Close = 8, Ping = 9, Pong = 10 };
  struct Frame {
    Opcode opcode;
    bool is_final;
    std::string payload;
  };

  Task<std::string> take(size_t count);
  Task<std::optional<Frame>> read_frame(size_t room);
  void write_frame(Opcode opcode, std::string_view payload);

  UpgradedConnection& connection_;
  size_t max_message_bytes_;
  std::string input_;
  size_t taken_ = 0;
  bool is_closed_ = false;
};

}  // namespace skiff::serve
