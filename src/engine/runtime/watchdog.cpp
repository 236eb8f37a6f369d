#include "engine/runtime/watchdog.h"

#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <limits>

#include "base/channel.h"
#include "engine/runtime/clock.h"

namespace skiff::runtime::watchdog {
namespace {

// Some built-ins, such as filling a huge array, ignore termination.
constexpr double grace_ms = 2000;
constexpr double not_running = 0;
constexpr double never = std::numeric_limits<double>::infinity();

std::atomic<double> limit = 0;
size_t max_memory_kb = 0;
std::function<void()> stop_running_script;

std::atomic<double> running_since_ms = not_running;
std::atomic<bool> is_client_script = false;
std::atomic<double> client_deadline_ms = never;
std::atomic<bool> has_stopped_script = false;
thread_local bool is_watched_thread = false;

void check_memory() {
  rusage usage{};
  if (max_memory_kb > 0 && getrusage(RUSAGE_SELF, &usage) == 0 &&
      std::cmp_greater(usage.ru_maxrss, max_memory_kb))
    _exit(channel::exit_out_of_memory);
}

}  // namespace

void configure(double limit_ms, size_t max_memory_mb, std::function<void()> stop_script) {
  max_memory_kb = max_memory_mb * 1024;
  stop_running_script = std::move(stop_script);
  is_watched_thread = true;
  limit = limit_ms;
}

void check() {
  // Workers allocate while the main thread is idle.
  check_memory();
  const double since = running_since_ms;
  if (since == not_running) return;
  if (is_client_script && ClientScript::has_timed_out() && !has_stopped_script.exchange(true))
    stop_running_script();
  const double overrun_ms = real_time_ms() - since - limit;
  if (limit == 0 || overrun_ms < 0) return;
  if (!is_client_script || overrun_ms > grace_ms) _exit(channel::exit_unresponsive);
  if (!has_stopped_script.exchange(true)) stop_running_script();
}

void task_started() { running_since_ms = real_time_ms(); }
void task_ended() { running_since_ms = not_running; }
double limit_ms() { return limit; }

Pause::Pause() {
  if (is_watched_thread) task_ended();
}

Pause::~Pause() {
  if (is_watched_thread) task_started();
}

ClientScript::ClientScript(std::optional<double> timeout_ms) {
  client_deadline_ms = real_time_ms() + timeout_ms.value_or(never);
  has_stopped_script = false;
  is_client_script = true;
}

ClientScript::~ClientScript() {
  task_started();
  is_client_script = false;
}

bool ClientScript::ran_too_long() { return has_stopped_script; }
bool ClientScript::has_timed_out() { return real_time_ms() > client_deadline_ms; }

}  // namespace skiff::runtime::watchdog
