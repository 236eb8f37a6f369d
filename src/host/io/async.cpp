#include "host/io/async.h"

namespace skiff::io {

Promise<> Condition::changed() {
  std::erase_if(waiters_, [](const Promise<>& waiter) { return waiter.is_abandoned(); });
  return waiters_.emplace_back();
}

Task<> Condition::changed_within(Milliseconds limit) {
  const Promise<> woken = changed();
  Timer timer;
  timer.start(limit, [&] { woken.resolve(); });
  co_await woken;
}

void Condition::notify() {
  for (const Promise<>& waiter : std::exchange(waiters_, {})) waiter.resolve();
}

struct Semaphore::State : std::enable_shared_from_this<State> {
  void hand_out() {
    while (free > 0 && !queue.empty()) {
      const Promise<Permit> next = std::move(queue.front());
      queue.pop_front();
      if (next.is_abandoned()) continue;
      --free;
      next.resolve(Permit(this, [self = shared_from_this()](void*) {
        ++self->free;
        self->hand_out();
      }));
    }
  }

  size_t free = 0;
  std::deque<Promise<Permit>> queue;
};

Semaphore::Semaphore(size_t permits) : state_(std::make_shared<State>()) { state_->free = permits; }

Promise<Semaphore::Permit> Semaphore::acquire() {
  Promise<Permit> permit;
  state_->queue.push_back(permit);
  state_->hand_out();
  return permit;
}

Task<> Jobs::run_and_forget(Task<> task, std::weak_ptr<Running> running, Id id) {
  co_await task;
  post([running, id] {
    if (const auto tasks = running.lock()) tasks->extract(id);
  });
}

Jobs::Id Jobs::start(Task<> task) {
  const Id id = ++last_id_;
  running_->emplace(id, run_and_forget(std::move(task), running_, id)).first->second.start();
  return id;
}

// Tasks leave the map before they are destroyed, because their destructors may start or cancel others.
void Jobs::cancel(Id id) { running_->extract(id); }

void Jobs::cancel_all() { std::exchange(*running_, {}).clear(); }

Task<> sleep(Milliseconds delay) {
  const Promise<> woken;
  Timer timer;
  timer.start(delay, [&] { woken.resolve(); });
  co_await woken;
}

}  // namespace skiff::io
