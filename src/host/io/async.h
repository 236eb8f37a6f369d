#pragma once

#include <deque>
#include <map>
#include <memory>
#include <variant>
#include <vector>

#include "host/io/loop.h"
#include "host/io/task.h"

// What tasks wait for. A waiting task always resumes from the loop, never inside the call that woke it.
namespace skiff::io {

// A value that one task awaits. Copies share it, and the first resolve() wins.
template <class T = std::monostate>
class Promise {
  struct State {
    std::optional<T> value;
    std::coroutine_handle<> waiter;
  };

 public:
  class Awaiter {
   public:
    explicit Awaiter(std::shared_ptr<State> state) : state_(std::move(state)) {}
    Awaiter(const Awaiter&) = delete;
    Awaiter& operator=(const Awaiter&) = delete;
    ~Awaiter() { state_->waiter = nullptr; }

    bool await_ready() const { return state_->value.has_value(); }
    void await_suspend(std::coroutine_handle<> waiter) { state_->waiter = waiter; }
    T await_resume() { return std::move(*state_->value); }  // NOLINT(bugprone-unchecked-optional-access)

   private:
    std::shared_ptr<State> state_;
  };

  void resolve(T value = T()) const {
    if (state_->value) return;
    state_->value.emplace(std::move(value));
    if (!state_->waiter) return;
    post([state = state_] {
      if (const auto waiter = std::exchange(state->waiter, nullptr)) waiter.resume();
    });
  }

  // Whether this is the last copy, so that nobody could hear of a value.
  bool is_abandoned() const { return state_.use_count() == 1; }
  Awaiter operator co_await() const { return Awaiter(state_); }

 private:
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

// Wakes tasks so that they check some state again.
class Condition {
 public:
  Promise<> changed();
  Task<> changed_within(Milliseconds limit);
  void notify();

 private:
  std::vector<Promise<>> waiters_;
};

// Hands out a fixed number of permits, first come, first served.
class Semaphore {
 public:
  // Returns to the semaphore when its last copy ends.
  using Permit = std::shared_ptr<void>;

  explicit Semaphore(size_t permits);
  Promise<Permit> acquire();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Runs tasks in the background. Destroying it cancels those that remain; a task must not cancel itself.
class Jobs {
 public:
  using Id = uint64_t;

  Id start(Task<> task);
  void cancel(Id id);
  void cancel_all();

 private:
  using Running = std::map<Id, Task<>>;
  static Task<> run_and_forget(Task<> task, std::weak_ptr<Running> running, Id id);

  std::shared_ptr<Running> running_ = std::make_shared<Running>();
  Id last_id_ = 0;
};

Task<> sleep(Milliseconds delay);

template <class T>
Task<> resolve_with(Promise<T> promise, Task<T> task) {
  promise.resolve(co_await task);
}

// The task's result, or `late` if it takes longer than `limit`, which cancels it.
template <class T>
Task<Result<T>> within(Milliseconds limit, Error late, Task<Result<T>> task) {
  const Promise<Result<T>> outcome;
  Timer timer;
  timer.start(limit, [&] { outcome.resolve(std::unexpected(std::move(late))); });
  Task<> runner = resolve_with(outcome, std::move(task));
  runner.start();
  co_return co_await outcome;
}

// The task's result, or `stopped` if `stop` is resolved first, which cancels it.
template <class T>
Task<Result<T>> unless(Promise<> stop, Error stopped, Task<Result<T>> task) {
  const Promise<Result<T>> outcome;
  const auto await_stop = [&]() -> Task<> {
    co_await stop;
    outcome.resolve(std::unexpected(std::move(stopped)));
  };
  Task<> stopper = await_stop();
  Task<> runner = resolve_with(outcome, std::move(task));
  stopper.start();
  runner.start();
  co_return co_await outcome;
}

// Runs the loop until the task ends.
template <class T>
T run_until_done(Task<T> task) {
  std::optional<T> result;
  Task<> runner = [](Task<T>& inner, std::optional<T>& out) -> Task<> {
    out.emplace(co_await inner);
    stop();
  }(task, result);
  post([&runner] { runner.start(); });
  run();
  return std::move(result).value();  // NOLINT(bugprone-unchecked-optional-access): set before stop()
}

// A moment by which several steps must be done.
class Deadline {
 public:
  explicit Deadline(Milliseconds budget) : end_(now() + budget) {}
  Milliseconds remaining() const { return std::max<Milliseconds>(0, end_ - now()); }
  bool has_passed() const { return remaining() == 0; }

 private:
  Milliseconds end_;
};

}  // namespace skiff::io
