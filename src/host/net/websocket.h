#pragma once

#include <functional>
#include <memory>

#include "host/net/options.h"

namespace skiff::net {

// A client for text messages, by which Skiff reaches a browser that is already running.
class WebSocket {
 public:
  virtual ~WebSocket() = default;

  // Blocks until the handshake is done.
  static Result<std::unique_ptr<WebSocket>> connect(const url::Url& url, const Options& options,
                                                    std::function<void(std::string)> on_message,
                                                    std::function<void()> on_close);
  virtual void send(std::string message) = 0;
};

}  // namespace skiff::net
