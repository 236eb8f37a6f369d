#include "engine/runtime/clock.h"

#include <atomic>
#include <ctime>

namespace skiff::runtime {
namespace {

std::atomic<double> skipped_ms = 0;

double read_clock_ms(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return (static_cast<double>(now.tv_sec) * 1e3) + (static_cast<double>(now.tv_nsec) / 1e6);
}

}  // namespace

double real_time_ms() { return read_clock_ms(CLOCK_MONOTONIC); }
double thread_time_ms() { return read_clock_ms(CLOCK_THREAD_CPUTIME_ID); }
double process_time_ms() { return read_clock_ms(CLOCK_PROCESS_CPUTIME_ID); }
double page_time_ms() { return real_time_ms() + skipped_ms; }
double page_wall_time_ms() { return read_clock_ms(CLOCK_REALTIME) + skipped_ms; }
void skip_page_time(double ms) { skipped_ms += ms; }

}  // namespace skiff::runtime
