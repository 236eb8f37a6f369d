#include "engine/runtime/other_threads.h"

#include <atomic>

#include "engine/runtime/event_loop.h"

namespace skiff::runtime::other_threads {
namespace {

std::atomic<int> work_count = 0;
std::atomic<EventLoop*> main_loop = nullptr;

struct Timers {
  std::mutex mutex;
  std::map<EventLoop*, double> due_ms;
};

Timers& timers() {
  static auto& instance = *new Timers;
  return instance;
}

}  // namespace

Work::Work() { ++work_count; }

Work::~Work() {
  EventLoop* loop = main_loop;
  if (--work_count == 0 && loop) loop->post_from_any_thread([] {});
}

void adopt_main_loop() { main_loop = &EventLoop::current(); }

void publish_next_timer(std::optional<double> due_ms) {
  const std::scoped_lock lock(timers().mutex);
  if (due_ms)
    timers().due_ms[&EventLoop::current()] = *due_ms;
  else
    timers().due_ms.erase(&EventLoop::current());
}

bool has_work() { return work_count > 0; }

std::optional<double> next_timer_ms() {
  const std::scoped_lock lock(timers().mutex);
  std::optional<double> earliest;
  for (const auto& [loop, due_ms] : timers().due_ms) earliest = std::min(due_ms, earliest.value_or(due_ms));
  return earliest;
}

void did_skip_page_time() {
  const std::scoped_lock lock(timers().mutex);
  for (const auto& [loop, due_ms] : timers().due_ms) loop->post_from_any_thread([work = Work()] {});
}

}  // namespace skiff::runtime::other_threads
