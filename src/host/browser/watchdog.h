#pragma once

#include <functional>

#include "host/io/loop.h"

namespace skiff::browser {

// Notices a page that has stopped answering. A command may rightly take long, so it is a ping that is timed.
class Watchdog {
 public:
  // A `limit` of 0 is off.
  Watchdog(io::Milliseconds limit, std::function<void()> send_ping, std::function<void()> on_stuck)
      : limit_(limit), send_ping_(std::move(send_ping)), on_stuck_(std::move(on_stuck)) {}

  // Somebody is waiting for the page.
  void watch() {
    if (limit_ == 0 || timer_.is_running()) return;
    timer_.start(std::min(limit_, ping_delay), [this] {
      timer_.start(limit_, on_stuck_);
      send_ping_();
    });
  }

  // The page answered the ping, or has a reason not to.
  void relax() { timer_.cancel(); }

 private:
  static constexpr io::Milliseconds ping_delay = 1000;

  io::Milliseconds limit_;
  std::function<void()> send_ping_;
  std::function<void()> on_stuck_;
  io::Timer timer_;
};

}  // namespace skiff::browser
