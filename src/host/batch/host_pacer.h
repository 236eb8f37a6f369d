#pragma once

#include "host/batch/shared_turns.h"
#include "host/net/pacer.h"

namespace skiff::batch {

struct Pace {
  io::Milliseconds delay = 1000;
  int64_t lanes = 1;
};

// Each host has some lanes. A request holds one until its answer begins, and the lane then rests. Timing from
// the answer keeps the gap true at the server whatever delays a request, and slows down for a slow server.
class HostPacer final : public net::Pacer {
 public:
  // `shared`, if not null, must also grant each turn.
  HostPacer(Pace pace, SharedTurns* shared) : pace_(pace), shared_(shared) {}

  Task<std::unique_ptr<Turn>> await_turn(url::Url url, io::Milliseconds crawl_delay) override;
  // How long pauses and rests will yet keep the host from being asked.
  io::Milliseconds time_until_ready(const std::string& name);

 private:
  class HeldTurn;
  struct Host {
    // Drops the rests that are over, and gives how long it is until another ends or a lane is free.
    io::Milliseconds wait(int64_t busy_lanes);

    // Those who wait for a lane do so in order.
    io::Semaphore queue{1};
    io::Condition changed;
    int64_t lanes = 1;
    int64_t busy = 0;
    std::multiset<io::Milliseconds> rest_ends;
    io::Milliseconds paused_until = 0;
  };

  void forget_idle_hosts();

  Pace pace_;
  SharedTurns* shared_;
  std::map<std::string, std::shared_ptr<Host>> hosts_;
  size_t sweep_at_ = 0;
};

}  // namespace skiff::batch
