#include "engine/web/workers/worker_thread.h"

#include <thread>

#include "engine/js/script_scope.h"
#include "engine/js/vm.h"
#include "engine/runtime/host_link.h"
#include "engine/web/messaging/scope_address.h"
#include "engine/web/workers/worker.h"
#include "engine/web/workers/worker_global_scope.h"
#include "engine/web/workers/worker_requests.h"

namespace skiff::web {
namespace {

constexpr int max_threads = 128;
std::atomic<int> thread_count = 0;
thread_local const std::atomic<bool>* is_this_thread_terminated = nullptr;

// V8 forgets a termination once the stack has unwound, and the task may have more listeners to call.
void stay_terminated(v8::Isolate* isolate) {
  if (*is_this_thread_terminated) isolate->TerminateExecution();
}

}  // namespace

bool WorkerThread::start(WorkerStart start) {
  if (thread_count >= max_threads) return false;
  ++thread_count;
  const js::Vm::Options& options = js::Vm::current().options();
  if (options.kind == js::InWindow) runtime::other_threads::adopt_main_loop();
  set_busy(true);
  std::thread([self = shared_from_this(), start = std::move(start), heap = options.max_heap_mb] mutable {
    self->run(std::move(start), heap);
    --thread_count;
  }).detach();
  return true;
}

void WorkerThread::terminate() {
  worker_ = nullptr;
  const std::scoped_lock lock(mutex_);
  is_terminated_ = true;
  work_.reset();
  if (!loop_) return;
  isolate_->TerminateExecution();
  loop_->post_from_any_thread([] {});
}

void WorkerThread::tell_owner(std::move_only_function<void(Worker&)> steps) {
  owner_->post([self = shared_from_this(), steps = std::move(steps)](GlobalScope&) mutable {
    if (self->worker_) steps(*self->worker_);
  });
}

// https://html.spec.whatwg.org/#run-a-worker
void WorkerThread::run(WorkerStart start, size_t max_heap_mb) {
  runtime::EventLoop loop;
  WorkerRequests requests(start.home);
  NetworkObserver::current = &requests;
  is_this_thread_terminated = &is_terminated_;
  const js::Vm vm({.kind = js::InWorker, .max_heap_mb = max_heap_mb});
  const js::Persistent<DedicatedWorkerGlobalScope> global(DedicatedWorkerGlobalScope::create(*this, start));
  const auto set_stoppable = [&](bool is_stoppable) {
    const std::scoped_lock lock(mutex_);
    loop_ = is_stoppable ? &loop : nullptr;
    isolate_ = js::isolate();
  };

  global->queue_task([&] { global->load(std::move(start.script)); });
  js::isolate()->AddBeforeCallEnteredCallback(stay_terminated);
  set_stoppable(true);
  loop.run(*this);
  set_stoppable(false);
  js::isolate()->RemoveBeforeCallEnteredCallback(stay_terminated);
  js::isolate()->CancelTerminateExecution();

  const v8::HandleScope handles(js::isolate());
  global->shut_down();
  runtime::cancel_calls_of_this_thread();
  runtime::other_threads::publish_next_timer(std::nullopt);
  tell_owner(&Worker::terminate);
  set_busy(false);
}

void WorkerThread::run_task(runtime::Task& task) {
  if (is_terminated_) return runtime::EventLoop::current().quit();
  set_busy(true);
  const v8::HandleScope handles(js::isolate());
  task();
  if (!is_terminated_) js::perform_microtask_checkpoint();
}

bool WorkerThread::on_idle() {
  runtime::EventLoop& loop = runtime::EventLoop::current();
  if (is_terminated_) loop.quit();
  runtime::flush_to_host();
  runtime::other_threads::publish_next_timer(loop.next_page_timer_ms());
  set_busy(loop.has_outside_work() || js::isolate()->HasPendingBackgroundTasks());
  return is_terminated_;
}

void WorkerThread::set_busy(bool is_busy) {
  const std::scoped_lock lock(mutex_);
  if (!is_busy || is_terminated_)
    work_.reset();
  else if (!work_)
    work_.emplace();
}

}  // namespace skiff::web
