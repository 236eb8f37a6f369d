#pragma once

#include "host/io/async.h"
#include "host/io/fd.h"
#include "host/serve/http_parser.h"

namespace skiff::serve {

// A connection that has switched to another protocol.
class UpgradedConnection {
 public:
  // What has arrived since the last call; it waits until that is something.
  virtual Task<std::string> read() = 0;
  virtual void write(std::string_view bytes) = 0;
  virtual size_t unsent_bytes() const = 0;
  // Closes it without sending the rest, and cancels the task that has taken it over.
  virtual void abandon() = 0;

 protected:
  ~UpgradedConnection() = default;
};

struct HttpResponse {
  int status = 200;
  net::Headers headers;
  std::string body;
  // With status 101. The connection closes when the task ends, and cancels it if the client goes first.
  std::function<Task<>(UpgradedConnection&)> take_over;
};

// A small HTTP/1.1 server. A request's task is cancelled if its client goes away.
class HttpServer {
 public:
  using Handler = std::function<Task<HttpResponse>(HttpRequest request)>;

  HttpServer(size_t max_body_bytes, Handler handler)
      : max_body_bytes_(max_body_bytes), handler_(std::move(handler)) {}
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  // Gives the port, which the system picks when asked for 0.
  Result<int> listen(const std::string& host, int port);
  // Instead of listen(): a Unix socket that only its owner can use, and that is removed with the server.
  Result<void> listen_on_path(const std::string& path);

  // Whether every request has had its whole response, and every upgraded connection has ended.
  bool is_idle() const;
  int64_t requests() const { return requests_; }

 private:
  class Connection;

  void start_accepting();
  void accept_one();
  Task<> serve(io::Fd socket);

  size_t max_body_bytes_;
  Handler handler_;
  io::Fd listener_;
  std::string socket_path_;
  std::optional<io::FdWatcher> watcher_;
  io::Timer backoff_;
  int64_t requests_ = 0;
  std::set<const Connection*> open_;
  io::Jobs connections_;
};

}  // namespace skiff::serve
