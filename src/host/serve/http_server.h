#pragma once

#include "host/io/async.h"
#include "host/io/fd.h"
#include "host/serve/http_parser.h"

namespace skiff::serve {

struct HttpResponse {
  int status = 200;
  net::Headers headers;
  std::string body;
};

// A small HTTP/1.1 server. A request's task is cancelled if its client goes away.
class HttpServer {
 public:
  using Handler = std::function<Task<HttpResponse>(HttpRequest request)>;

  HttpServer(size_t max_body_bytes, Handler handler)
      : max_body_bytes_(max_body_bytes), handler_(std::move(handler)) {}

  // Gives the port, which the system picks when asked for 0.
  Result<int> listen(const std::string& host, int port);

 private:
  void accept_one();
  Task<> serve(io::Fd socket);

  size_t max_body_bytes_;
  Handler handler_;
  io::Fd listener_;
  std::optional<io::FdWatcher> watcher_;
  io::Timer backoff_;
  io::Jobs connections_;
};

}  // namespace skiff::serve
