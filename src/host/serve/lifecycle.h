#pragma once

#include "host/io/signal_watcher.h"
#include "host/serve/http_server.h"

namespace skiff::serve {

// What an orchestrator needs of a server: probes, and an end that lets clients finish.
class Lifecycle {
 public:
  // With a `drain_time`, SIGTERM begins a drain. Without one it ends the server at once.
  explicit Lifecycle(io::Milliseconds drain_time);

  bool is_draining() const { return terminations_ > 0; }
  // The answer to /healthz or /readyz. Probes come under any name and with no token, and learn nothing else.
  std::optional<HttpResponse> probe(std::string_view path) const;
  // For a new client during a drain.
  static HttpResponse refusal();
  // Ends once a drain has begun and the server is idle, its time is up, or SIGTERM comes again.
  Task<> await_end(std::function<bool()> is_idle);

 private:
  io::Milliseconds drain_time_;
  int terminations_ = 0;
  io::Condition signalled_;
  std::optional<io::SignalWatcher> watcher_;
};

// Without its query and a trailing slash.
std::string_view path_of(const HttpRequest& request);

}  // namespace skiff::serve
