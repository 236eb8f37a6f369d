#include "engine/runtime/throttle.h"

#include <atomic>
#include <thread>

#include "engine/runtime/clock.h"

namespace skiff::runtime::throttle {
namespace {

// One sleep is this long at most, so that no rate can put a tab beyond its client's reach.
constexpr double max_sleep_ms = 1000;

std::atomic<double> slowdown = 1;
double unpaid_since_ms = 0;

}  // namespace

void set_rate(double rate) {
  slowdown = rate;
  work_started();
}

bool is_on() { return slowdown > 1; }

void work_started() {
  if (is_on()) unpaid_since_ms = thread_time_ms();
}

void pay() {
  if (!is_on()) return;
  const double owed_ms = (thread_time_ms() - unpaid_since_ms) * (slowdown - 1);
  std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(std::min(owed_ms, max_sleep_ms)));
  work_started();
}

}  // namespace skiff::runtime::throttle
