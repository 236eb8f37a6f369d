#pragma once

#include <atomic>

#include "base/channel.h"
#include "engine/runtime/event_loop.h"

namespace skiff::runtime {

// Reads the host's socket, and ends the process when that closes. The main thread reads between its tasks,
// and a second thread at each tick, for what must not wait until a long task ends.
class LinkReader final : public EventLoop::Input {
 public:
  // `on_message` runs on either thread, in the messages' order. `on_tick` runs on the second.
  LinkReader(int socket, std::function<void(channel::Message)> on_message, std::function<void()> on_tick);

  void read(double limit_ms) override;
  void interrupt() override;
  // From the next tick on, the second thread reads at once too: workers must not wait for the main thread.
  void read_eagerly() { is_eager_ = true; }

 private:
  [[noreturn]] void tick_forever();
  bool read_available();

  int socket_;
  int wake_fd_;
  std::function<void(channel::Message)> on_message_;
  std::function<void()> on_tick_;
  std::atomic<bool> is_eager_ = false;

  std::mutex reading_;
  channel::Decoder decoder_;
};

}  // namespace skiff::runtime
