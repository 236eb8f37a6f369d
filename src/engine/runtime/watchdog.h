#pragma once

#include <functional>
#include <optional>

// Ends a tab whose main thread never yields, or whose memory outside V8's heap runs away.
namespace skiff::runtime::watchdog {

// `stop_script` is called from another thread. A limit of 0 is none.
void configure(double limit_ms, size_t max_memory_mb, std::function<void()> stop_script);
void check();

void task_started();
void task_ended();

// Waiting for the host or a person does not count as running.
class Pause {
 public:
  Pause();
  ~Pause();
};

// A client's own script is stopped rather than the tab ended, since the page itself is sound.
class ClientScript {
 public:
  // The client's own limit, if it has one, is kept to within a tick of the watching thread.
  explicit ClientScript(std::optional<double> timeout_ms = {});
  ~ClientScript();
  static bool ran_too_long();
  static bool has_timed_out();
};

double limit_ms();

}  // namespace skiff::runtime::watchdog
