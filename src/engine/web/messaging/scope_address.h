#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace skiff::runtime {
class EventLoop;
}

namespace skiff::web {

class GlobalScope;

// How any thread queues a task for a global. It may outlive the global, whose tasks are then dropped.
class ScopeAddress : public std::enable_shared_from_this<ScopeAddress> {
 public:
  // It may be destroyed on any thread, so it must not hold a js::Persistent.
  using Task = std::move_only_function<void(GlobalScope&)>;

  static std::shared_ptr<ScopeAddress> of(GlobalScope& global);

  // The task runs inside the global's main realm.
  void post(Task task);

 private:
  std::mutex mutex_;
  runtime::EventLoop* loop_ = nullptr;
  // Only its own thread uses this.
  GlobalScope* global_ = nullptr;
};

}  // namespace skiff::web
