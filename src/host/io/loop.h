#pragma once

#include <cstdint>
#include <functional>
#include <memory>

// The host's one event loop. Everything here belongs to the main thread.
namespace skiff::io {

using Milliseconds = int64_t;

// Monotonic time.
Milliseconds now();

// Runs callbacks until stop().
void run();
void stop();
void post(std::function<void()> callback);

// Calls back on each SIGINT, SIGTERM or SIGHUP.
void on_termination_signal(std::function<void()> callback);

// A one-shot timer. It may be restarted or destroyed from its own callback.
class Timer {
 public:
  Timer();
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void start(Milliseconds delay, std::function<void()> callback);
  void cancel();
  bool is_running() const { return state_ != nullptr; }

 private:
  struct State;
  std::shared_ptr<State> state_;
};

enum class Readiness : uint8_t { Readable, Writable };

// Calls back for as long as a descriptor is ready. It does not own the descriptor and must end before that
// closes. It may be destroyed from its own callback.
class FdWatcher {
 public:
  FdWatcher(int fd, std::function<void(Readiness)> callback);
  FdWatcher(const FdWatcher&) = delete;
  FdWatcher& operator=(const FdWatcher&) = delete;
  ~FdWatcher();

  void watch(Readiness readiness, bool wanted);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace skiff::io
