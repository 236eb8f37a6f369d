#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "base/result.h"

namespace skiff {

template <class T>
struct TaskOutcome {
  void return_value(T result) { value.emplace(std::move(result)); }
  T take() { return std::move(*value); }  // NOLINT(bugprone-unchecked-optional-access): the task has ended

  std::optional<T> value;
};

template <>
struct TaskOutcome<void> {
  void return_void() {}
  void take() {}
};

// A coroutine that starts when awaited. Destroying a suspended task cancels it: its locals are destroyed, and
// with them whatever it was waiting for. So await a task in the expression that makes it, or give it its
// arguments by value.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : TaskOutcome<T> {  // NOLINT(readability-identifier-naming): the language's name
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept {
        return self.promise().caller;
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() noexcept { std::terminate(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // Runs a task that nobody awaits, up to its first suspension.
  void start() { handle_.resume(); }

  bool await_ready() const noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) noexcept {
    handle_.promise().caller = caller;
    return handle_;
  }
  T await_resume() { return handle_.promise().take(); }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace skiff

// TRY for coroutines: CO_UNWRAP takes a Result, and CO_TRY awaits one.
#define CO_UNWRAP(...)                                         \
  ({                                                           \
    auto unwrapped = (__VA_ARGS__);                            \
    if (!unwrapped) [[unlikely]]                               \
      co_return std::unexpected(std::move(unwrapped.error())); \
    *std::move(unwrapped);                                     \
  })
#define CO_TRY(...) CO_UNWRAP(co_await (__VA_ARGS__))
