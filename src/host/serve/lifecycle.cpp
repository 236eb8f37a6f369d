#include "host/serve/lifecycle.h"

#include "host/io/log.h"

namespace skiff::serve {
namespace {

constexpr io::Milliseconds idle_check_interval = 50;

}  // namespace

Lifecycle::Lifecycle(io::Milliseconds drain_time) : drain_time_(drain_time) {
  if (drain_time == 0) return;
  watcher_.emplace({SIGTERM}, [this] {
    ++terminations_;
    signalled_.notify();
  });
}

std::optional<HttpResponse> Lifecycle::probe(std::string_view path) const {
  if (path != "/healthz" && path != "/readyz") return std::nullopt;
  if (path == "/readyz" && is_draining()) return refusal();
  return HttpResponse{200, {{"Content-Type", "text/plain"}}, "ok\n"};
}

HttpResponse Lifecycle::refusal() {
  return {503, {{"Content-Type", "text/plain"}, {"Retry-After", "1"}}, "the server is shutting down\n"};
}

Task<> Lifecycle::await_end(std::function<bool()> is_idle) {
  while (!is_draining()) co_await signalled_.changed();
  const io::Deadline deadline(drain_time_);
  while (!is_idle() && terminations_ == 1 && !deadline.has_passed())
    co_await signalled_.changed_within(idle_check_interval);
  if (!is_idle()) log::warn("http", "the drain has ended, and the clients that remain are dropped");
}

std::string_view path_of(const HttpRequest& request) {
  const std::string_view path = std::string_view(request.target).substr(0, request.target.find('?'));
  return path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0));
}

}  // namespace skiff::serve
