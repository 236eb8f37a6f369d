#pragma once

#include <atomic>

#include "engine/runtime/event_loop.h"
#include "engine/runtime/other_threads.h"
#include "engine/web/csp/policy.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/structured_clone.h"

namespace skiff::web {

class ScopeAddress;
class Worker;

// What a worker starts from.
struct WorkerStart {
  FetchRequest script;
  bool is_module = false;
  std::string name;
  url::Origin origin;
  std::string site_for_cookies;
  std::string storage_partition;
  csp::Policies policies;
  std::shared_ptr<PortEnd> port;
  RequestHome home;
};

// The thread of a dedicated worker, with its event loop and isolate. Both threads hold it.
class WorkerThread final : public std::enable_shared_from_this<WorkerThread>, runtime::EventLoop::Delegate {
 public:
  WorkerThread(Worker& worker, std::shared_ptr<ScopeAddress> owner)
      : worker_(&worker), owner_(std::move(owner)) {}

  // For the owner's thread. False if the process has too many workers.
  bool start(WorkerStart start);
  // Stops the script wherever it is. The Worker hears nothing more.
  void terminate();

  // For the worker's thread. `steps` runs on the owner's, and must not hold a js::Persistent.
  void tell_owner(std::move_only_function<void(Worker&)> steps);

 private:
  void run(WorkerStart start, size_t max_heap_mb);
  void run_task(runtime::Task& task) override;
  bool on_idle() override;
  void set_busy(bool is_busy);

  // Only the owner's thread uses this.
  Worker* worker_;
  const std::shared_ptr<ScopeAddress> owner_;
  std::atomic<bool> is_terminated_ = false;

  std::mutex mutex_;
  // Set while the worker can be stopped.
  runtime::EventLoop* loop_ = nullptr;
  v8::Isolate* isolate_ = nullptr;
  std::optional<runtime::other_threads::Work> work_;
};

}  // namespace skiff::web
