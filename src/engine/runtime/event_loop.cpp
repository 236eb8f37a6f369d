#include "engine/runtime/event_loop.h"

#include <chrono>

#include "engine/runtime/clock.h"

namespace skiff::runtime {
namespace {

thread_local EventLoop* current_loop = nullptr;

}  // namespace

EventLoop::EventLoop() { current_loop = this; }
EventLoop::~EventLoop() { current_loop = nullptr; }
EventLoop& EventLoop::current() { return *current_loop; }

void EventLoop::run(Delegate& delegate) {
  // Each round runs what was ready at its start, so that no source of tasks can starve another.
  for (quitting_ = false; !quitting_;) {
    bool ran = false;
    for (auto [timers, now] :
         {std::pair(&real_timers_, real_time_ms()), std::pair(&page_timers_, page_time_ms())}) {
      // One at a time: a timer may cancel the next.
      while (!quitting_ && !timers->empty() && timers->begin()->first.due_ms <= now) {
        delegate.run_task(timers->extract(timers->begin()).mapped().task);
        ran = true;
      }
    }
    collect_ready_tasks();
    for (size_t count = ready_.size(); count > 0 && !quitting_; --count) {
      Task task = std::move(ready_.front());
      ready_.pop_front();
      delegate.run_task(task);
      ran = true;
    }
    if (!ran && !quitting_ && !delegate.on_idle())
      sleep();
    else if (input_)
      input_->read(0);
  }
}

void EventLoop::post_from_any_thread(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    inbox_.push_back(std::move(task));
  }
  if (!input_)
    wake_.notify_one();
  else if (this != current_loop)
    input_->interrupt();
}

TimerId EventLoop::post_after(double delay_ms, Task task, const void* owner) {
  const TimerId id{page_time_ms() + delay_ms, ++last_sequence_};
  page_timers_.emplace(id, Timer{std::move(task), owner});
  return id;
}

TimerId EventLoop::post_after_real_time(double delay_ms, Task task) {
  const TimerId id{real_time_ms() + delay_ms, ++last_sequence_};
  real_timers_.emplace(id, Timer{std::move(task)});
  return id;
}

void EventLoop::cancel(TimerId timer) {
  page_timers_.erase(timer);
  real_timers_.erase(timer);
}

void EventLoop::cancel_timers_of(const void* owner) {
  std::erase_if(page_timers_, [owner](const auto& entry) { return entry.second.owner == owner; });
}

bool EventLoop::has_page_work() const {
  return !ready_.empty() ||
         std::ranges::any_of(page_timers_, [](const auto& entry) { return entry.second.owner; });
}

std::optional<double> EventLoop::next_page_timer_ms() const {
  if (page_timers_.empty()) return std::nullopt;
  return page_timers_.begin()->first.due_ms;
}

void EventLoop::collect_ready_tasks() {
  const std::scoped_lock lock(mutex_);
  for (Task& task : inbox_) ready_.push_back(std::move(task));
  inbox_.clear();
}

void EventLoop::sleep() {
  if (!ready_.empty()) return;
  double wait_ms = 1e9;
  if (!page_timers_.empty()) wait_ms = page_timers_.begin()->first.due_ms - page_time_ms();
  if (!real_timers_.empty()) wait_ms = std::min(wait_ms, real_timers_.begin()->first.due_ms - real_time_ms());
  std::unique_lock lock(mutex_);
  if (!inbox_.empty()) return;
  if (input_) {
    lock.unlock();
    return input_->read(wait_ms);
  }
  wake_.wait_for(lock, std::chrono::duration<double, std::milli>(wait_ms),
                 [this] { return !inbox_.empty(); });
}

}  // namespace skiff::runtime
