#include "engine/web/html/idle_callbacks.h"

#include "engine/runtime/clock.h"
#include "engine/web/html/window.h"
#include "idl/idle_request_options.h"

namespace skiff::web {
namespace {

constexpr double idle_period_ms = 50;
// Between looks at whether the loop is idle. It also lets the fast clock move past an endless chain.
constexpr double poll_interval_ms = 4;

class IdleCallbacks final : public js::Cell {
 public:
  explicit IdleCallbacks(GlobalScope& global) : global_(&global) {}

  uint32_t add(js::Callback* callback, uint32_t timeout_ms) {
    Request& request = requests_[++last_id_];
    request.callback = callback;
    if (timeout_ms > 0)
      request.timeout =
          global_->queue_task_after(timeout_ms, [this, id = last_id_] { run(id, std::nullopt); });
    schedule();
    return last_id_;
  }

  js::Callback* take(uint32_t id) {
    const auto taken = requests_.extract(id);
    if (!taken) return nullptr;
    runtime::EventLoop::current().cancel(taken.mapped().timeout);
    return taken.mapped().callback;
  }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, global_, requests_); }

 private:
  struct Request {
    js::Member<js::Callback> callback;
    runtime::TimerId timeout;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, callback); }
  };

  void schedule() {
    if (requests_.empty() || std::exchange(is_scheduled_, true)) return;
    global_->queue_task_after(poll_interval_ms, [this] {
      is_scheduled_ = false;
      if (!runtime::EventLoop::current().has_ready_tasks()) run_idle_period();
      schedule();
    });
  }

  // Callbacks that these request wait for the next period.
  void run_idle_period() {
    const double end_ms = runtime::page_time_ms() + idle_period_ms;
    for (const uint32_t last = last_id_; !requests_.empty() && requests_.begin()->first <= last;) {
      if (runtime::page_time_ms() >= end_ms || !global_->is_active()) return;
      run(requests_.begin()->first, end_ms);
    }
  }

  void run(uint32_t id, std::optional<double> end_ms) {
    if (const js::Callback* callback = take(id))
      callback->call_and_report(js::undefined, js::make<IdleDeadline>(end_ms.value_or(0), !end_ms));
  }

  js::Member<GlobalScope> global_;
  std::map<uint32_t, Request> requests_;
  uint32_t last_id_ = 0;
  bool is_scheduled_ = false;
};

}  // namespace

double IdleDeadline::time_remaining() const {
  return std::max(0.0, std::floor((end_ms_ - runtime::page_time_ms()) * 10) / 10);
}

uint32_t request_idle_callback(Window& window, js::Callback* callback, const IdleRequestOptions& options) {
  return window.supplement<IdleCallbacks>().add(callback, options.timeout.value_or(0));
}

void cancel_idle_callback(Window& window, uint32_t id) { window.supplement<IdleCallbacks>().take(id); }

}  // namespace skiff::web
