#pragma once

#include "engine/runtime/host_services.h"
#include "engine/web/file/blob.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

// The host holds the connection. https://websockets.spec.whatwg.org/#the-websocket-interface
class WebSocket final : public EventTarget {
  SKIFF_INTERFACE(WebSocket);

 public:
  enum class State : uint8_t { Connecting, Open, Closing, Closed };

  WebSocket(GlobalScope& global, url::Url url, std::vector<std::string> protocols);
  static Result<WebSocket*> create(std::string_view url,
                                   std::variant<std::string, std::vector<std::string>> protocols);

  const std::string& url() const { return url_.href(); }
  State ready_state() const { return state_; }
  uint64_t buffered_amount() const { return buffered_amount_; }
  // None are offered.
  static std::string_view extensions() { return ""; }
  const std::string& protocol() const { return protocol_; }
  const std::string& binary_type() const { return binary_type_; }
  void set_binary_type(std::string type) { binary_type_ = std::move(type); }
  Result<void> close(std::optional<uint16_t> code, const std::optional<std::string>& reason);
  Result<void> send(const BlobPart& data);

  void Trace(js::Visitor* visitor) const override;

 private:
  class Listener;

  void connect();
  void did_connect(const Result<Json>& reply);
  void did_receive(char kind, std::string_view bytes);
  void did_close(const Result<void>& outcome);
  void send_frame(char kind, std::string_view bytes);
  void disconnect();
  void expect_traffic(std::optional<double> for_ms);
  void stop_expecting();

  js::Member<GlobalScope> global_;
  url::Url url_;
  std::vector<std::string> offered_protocols_;
  std::string protocol_;
  std::string binary_type_ = "blob";
  // What the server's close frame held.
  std::optional<std::string> close_frame_;
  uint64_t buffered_amount_ = 0;
  runtime::CallId call_ = 0;
  runtime::TimerId quiet_timer_;
  State state_ = State::Connecting;
  bool is_expecting_ = false;
};

}  // namespace skiff::web
