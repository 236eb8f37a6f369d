#pragma once

#include <memory>

#include "host/net/message.h"

namespace skiff::serve {

struct HttpRequest {
  std::string method;
  std::string target;
  net::Headers headers;
  std::string body;
  bool keeps_alive = true;
};

// Reads HTTP/1.1 requests from a connection's bytes. Boost.Beast does the work, out of sight of other files.
class HttpParser {
 public:
  static constexpr ErrorKind too_large{"TooLarge"};

  explicit HttpParser(size_t max_body_bytes);
  ~HttpParser();

  // Takes bytes from the front of `input`, and gives a request once it is whole.
  Result<std::optional<HttpRequest>> next(std::string& input);
  // True once for a request whose sender waits for "100 Continue".
  bool take_expectation();

 private:
  struct State;
  size_t max_body_bytes_;
  std::unique_ptr<State> state_;
};

}  // namespace skiff::serve
