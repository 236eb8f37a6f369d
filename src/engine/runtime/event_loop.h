#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace skiff::runtime {

using Task = std::move_only_function<void()>;

// A timer's place in the queue: its page time, then the order of scheduling.
struct TimerId {
  double due_ms = 0;
  uint64_t sequence = 0;

  auto operator<=>(const TimerId&) const = default;
};

// The tasks and timers of one thread. Web code posts through its GlobalScope, which owns the task.
class EventLoop {
 public:
  // What the thread's owner does around tasks.
  class Delegate {
   public:
    virtual void run_task(Task& task) = 0;
    // Called when nothing is ready. Returns true if it made work, so that the loop must not sleep.
    virtual bool on_idle() = 0;

   protected:
    ~Delegate() = default;
  };

  // A source of tasks that the loop's own thread reads, which spares each of them a change of thread.
  class Input {
   public:
    // Posts what has come, after waiting up to `limit_ms` for something to.
    virtual void read(double limit_ms) = 0;
    // From another thread: ends that wait, or else the next one.
    virtual void interrupt() = 0;

   protected:
    ~Input() = default;
  };

  EventLoop();
  ~EventLoop();
  static EventLoop& current();

  void set_input(Input& input) { input_ = &input; }
  void run(Delegate& delegate);
  void quit() { quitting_ = true; }

  void post(Task task) { ready_.push_back(std::move(task)); }
  void post_from_any_thread(Task task);

  // Page timers follow the page's clock, which may jump to them. Real timers are for deadlines.
  TimerId post_after(double delay_ms, Task task, const void* owner = nullptr);
  TimerId post_after_real_time(double delay_ms, Task task);
  void cancel(TimerId timer);
  void cancel_timers_of(const void* owner);
  std::optional<double> next_page_timer_ms() const;
  bool has_ready_tasks() const { return !ready_.empty(); }
  // Whether a task, or a page timer with an owner, is waiting.
  bool has_page_work() const;

  // Work that will post a task later, such as a request. The clock does not jump while there is any.
  void begin_outside_work() { ++outside_work_; }
  void end_outside_work() { --outside_work_; }
  bool has_outside_work() const { return outside_work_ > 0; }

 private:
  struct Timer {
    Task task;
    const void* owner = nullptr;
  };
  using Timers = std::map<TimerId, Timer>;

  void collect_ready_tasks();
  void sleep();

  std::deque<Task> ready_;
  Timers page_timers_;
  Timers real_timers_;
  uint64_t last_sequence_ = 0;
  int outside_work_ = 0;
  bool quitting_ = false;
  Input* input_ = nullptr;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Task> inbox_;
};

}  // namespace skiff::runtime
