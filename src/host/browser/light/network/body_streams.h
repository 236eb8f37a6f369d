#pragma once

#include <map>

#include "base/json.h"
#include "host/io/async.h"
#include "host/net/message.h"

namespace skiff::browser {

// The response bodies that a session's client reads with IO.read. The engine has its other streams.
class BodyStreams {
 public:
  static bool is_handle(std::string_view handle) { return handle.starts_with(prefix); }

  // Takes the response's body, and gives its handle.
  std::string open(net::Response& response);
  Task<Result<Json>> read(Json params);
  Result<void> close(const std::string& handle);

 private:
  static constexpr std::string_view prefix = "body-";

  struct Stream {
    std::unique_ptr<net::Body> body;
    bool is_text;
    std::string unread;
    io::Semaphore turn{1};
  };

  std::map<std::string, std::shared_ptr<Stream>> streams_;
  int64_t last_handle_ = 0;
};

}  // namespace skiff::browser
