#include "engine/js/platform.h"

#include <libplatform/libplatform.h>

#include <chrono>
#include <thread>

#include "engine/js/vm.h"
#include "engine/runtime/clock.h"
#include "engine/runtime/event_loop.h"

namespace skiff::js {
namespace {

using V8Task = std::unique_ptr<v8::Task>;

class LoopTaskRunner final : public v8::TaskRunner {
 public:
  void close() {
    const std::scoped_lock lock(mutex_);
    loop_ = nullptr;
  }

  bool IdleTasksEnabled() override { return false; }
  bool NonNestableTasksEnabled() const override { return true; }
  bool NonNestableDelayedTasksEnabled() const override { return true; }

 private:
  void post(V8Task task, double delay_seconds) {
    const std::scoped_lock lock(mutex_);
    if (!loop_) return;
    runtime::Task run = [task = std::move(task)] { task->Run(); };
    if (delay_seconds > 0) {
      run = [run = std::move(run), delay_seconds] mutable {
        runtime::EventLoop::current().post_after_real_time(delay_seconds * 1000, std::move(run));
      };
    }
    loop_->post_from_any_thread(std::move(run));
  }
  void PostTaskImpl(V8Task task, const v8::SourceLocation&) override { post(std::move(task), 0); }
  void PostNonNestableTaskImpl(V8Task task, const v8::SourceLocation&) override { post(std::move(task), 0); }
  void PostDelayedTaskImpl(V8Task task, double delay, const v8::SourceLocation&) override {
    post(std::move(task), delay);
  }
  void PostNonNestableDelayedTaskImpl(V8Task task, double delay, const v8::SourceLocation&) override {
    post(std::move(task), delay);
  }

  std::mutex mutex_;
  runtime::EventLoop* loop_ = &runtime::EventLoop::current();
};

// Starts each thread when work first waits for one, so a small page starts none.
class WorkerPool {
 public:
  int capacity() const { return capacity_; }

  void allow_threads() {
    const std::scoped_lock lock(mutex_);
    may_start_threads_ = true;
  }

  void post(V8Task task, double delay_seconds) {
    const std::scoped_lock lock(mutex_);
    tasks_.emplace(runtime::real_time_ms() + (delay_seconds * 1000), std::move(task));
    if (may_start_threads_ && idle_ == 0 && started_ < capacity_) {
      ++started_;
      std::thread([this] { work(); }).detach();
    }
    wake_.notify_one();
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    for (;;) {
      const double wait_ms = tasks_.empty() ? 1e9 : tasks_.begin()->first - runtime::real_time_ms();
      if (wait_ms > 0) {
        ++idle_;
        wake_.wait_for(lock, std::chrono::duration<double, std::milli>(wait_ms));
        --idle_;
        continue;
      }
      V8Task task = std::move(tasks_.extract(tasks_.begin()).mapped());
      lock.unlock();
      task->Run();
      task.reset();
      lock.lock();
    }
  }

  const int capacity_ = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1, 4);
  std::mutex mutex_;
  std::condition_variable wake_;
  std::multimap<double, V8Task> tasks_;
  int started_ = 0;
  int idle_ = 0;
  bool may_start_threads_ = false;
};

class Platform final : public v8::Platform {
 public:
  WorkerPool& workers() { return workers_; }

  void attach(v8::Isolate* isolate) {
    const std::scoped_lock lock(mutex_);
    runners_[isolate] = std::make_shared<LoopTaskRunner>();
  }
  void detach(v8::Isolate* isolate) {
    const std::scoped_lock lock(mutex_);
    runners_.extract(isolate).mapped()->close();
  }

  int NumberOfWorkerThreads() override { return workers_.capacity(); }
  std::shared_ptr<v8::TaskRunner> GetForegroundTaskRunner(v8::Isolate* isolate, v8::TaskPriority) override {
    const std::scoped_lock lock(mutex_);
    return runners_[isolate];
  }
  double MonotonicallyIncreasingTime() override { return runtime::real_time_ms() / 1000; }
  double CurrentClockTimeMillis() override { return runtime::page_wall_time_ms(); }
  v8::TracingController* GetTracingController() override { return &tracing_; }

 private:
  std::unique_ptr<v8::JobHandle> CreateJobImpl(v8::TaskPriority priority, std::unique_ptr<v8::JobTask> job,
                                               const v8::SourceLocation&) override {
    return v8::platform::NewDefaultJobHandle(this, priority, std::move(job), workers_.capacity());
  }
  void PostTaskOnWorkerThreadImpl(v8::TaskPriority, V8Task task, const v8::SourceLocation&) override {
    workers_.post(std::move(task), 0);
  }
  void PostDelayedTaskOnWorkerThreadImpl(v8::TaskPriority, V8Task task, double delay,
                                         const v8::SourceLocation&) override {
    workers_.post(std::move(task), delay);
  }

  WorkerPool workers_;
  v8::TracingController tracing_;
  std::mutex mutex_;
  std::unordered_map<v8::Isolate*, std::shared_ptr<LoopTaskRunner>> runners_;
};

// Never destroyed: its threads outlive main().
Platform& the_platform() {
  static auto& instance = *new Platform;
  return instance;
}

}  // namespace

v8::Platform& platform() { return the_platform(); }
void allow_threads() { the_platform().workers().allow_threads(); }
void attach_isolate_to_this_thread(v8::Isolate* isolate) { the_platform().attach(isolate); }
void detach_isolate(v8::Isolate* isolate) { the_platform().detach(isolate); }

}  // namespace skiff::js
