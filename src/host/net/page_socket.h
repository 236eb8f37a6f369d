#pragma once

#include "host/net/options.h"

namespace skiff::net {

// A page's WebSocket connection. One task at a time may send, and one receive. Destroying it disconnects.
class PageSocket {
 public:
  struct Message {
    enum class Kind : char { Text = 't', Binary = 'b', Close = 'c' };

    Kind kind = Kind::Text;
    std::string bytes;
  };

  // `request` has a ws: or wss: URL.
  static std::unique_ptr<PageSocket> create(const Options& options, const Request& request);
  virtual ~PageSocket() = default;

  // The headers of the server's acceptance.
  virtual Task<Result<Headers>> handshake() = 0;
  virtual Task<Result<Message>> receive() = 0;
  virtual Task<Result<void>> send(Message message) = 0;
};

}  // namespace skiff::net
