#include "engine/web/html/timers.h"

#include "engine/js/async_origin.h"
#include "engine/js/promise.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/slow_handlers.h"

namespace skiff::web {
namespace {

constexpr int unclamped_nesting = 5;
constexpr int32_t clamped_delay_ms = 4;

struct Timer final : js::Cell {
  js::Member<js::Callback> callback;
  std::string source;
  std::vector<js::Value> arguments;
  int32_t delay_ms = 0;
  bool repeats = false;
  runtime::TimerId scheduled;
  std::string origin;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, callback, arguments); }
};

class Timers final : public js::Cell {
 public:
  explicit Timers(GlobalScope& global) : global_(&global) {}

  int32_t add(TimerHandler handler, int32_t delay_ms, const std::vector<js::Local>& arguments, bool repeats) {
    if (std::holds_alternative<std::string>(handler) && !csp::allows_eval(*global_)) return 0;
    auto* timer = js::make<Timer>();
    if (auto* source = std::get_if<std::string>(&handler))
      timer->source = std::move(*source);
    else
      timer->callback = std::get<js::Callback*>(handler);
    for (const js::Local argument : arguments) timer->arguments.emplace_back(argument);
    // An interval of 0 would hold the fast clock still.
    timer->delay_ms = std::max(delay_ms, repeats ? 1 : 0);
    timer->repeats = repeats;
    timer->origin = js::AsyncOrigin::capture(repeats ? "setInterval" : "setTimeout");
    last_id_ = last_id_ == INT32_MAX ? 1 : last_id_ + 1;
    if (!global_->is_active()) return last_id_;
    timers_[last_id_] = timer;
    schedule(last_id_, *timer);
    return last_id_;
  }

  void remove(int32_t id) {
    if (const auto removed = timers_.extract(id))
      runtime::EventLoop::current().cancel(removed.mapped()->scheduled);
  }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, global_, timers_); }

 private:
  void schedule(int32_t id, Timer& timer) {
    const int32_t delay_ms =
        nesting_ > unclamped_nesting ? std::max(timer.delay_ms, clamped_delay_ms) : timer.delay_ms;
    const int nesting = std::min(nesting_, unclamped_nesting) + 1;
    // The task keeps the global alive, and so this.
    timer.scheduled = global_->queue_task_after(delay_ms, [this, id, nesting] { fire(id, nesting); });
  }

  void fire(int32_t id, int nesting) {
    Timer& timer = *timers_.at(id);
    nesting_ = nesting;
    // Before the handler, so that an interval keeps its pace however long the handler takes.
    if (timer.repeats)
      schedule(id, timer);
    else
      timers_.erase(id);
    const js::AsyncOrigin origin(timer.origin);
    run(timer);
    nesting_ = 0;
  }

  void run(const Timer& timer) const {
    const HandlerTimer timing(*global_, timer.repeats ? "setInterval" : "setTimeout", /*is_recurring=*/true);
    if (!timer.callback) return run_classic_script(*global_, {.source = timer.source});
    const js::RealmScope scope(timer.callback->realm());
    std::vector<js::Local> arguments;
    for (const js::Value& argument : timer.arguments) arguments.push_back(argument.get());
    timer.callback->invoke_and_report(global_->wrapper(), arguments);
  }

  js::Member<GlobalScope> global_;
  std::unordered_map<int32_t, js::Member<Timer>> timers_;
  int32_t last_id_ = 0;
  int nesting_ = 0;
};

}  // namespace

int32_t set_timeout(GlobalScope& global, TimerHandler handler, int32_t delay_ms,
                    const std::vector<js::Local>& arguments) {
  return global.supplement<Timers>().add(std::move(handler), delay_ms, arguments, /*repeats=*/false);
}

int32_t set_interval(GlobalScope& global, TimerHandler handler, int32_t delay_ms,
                     const std::vector<js::Local>& arguments) {
  return global.supplement<Timers>().add(std::move(handler), delay_ms, arguments, /*repeats=*/true);
}

void clear_timeout(GlobalScope& global, int32_t id) { global.supplement<Timers>().remove(id); }

void queue_microtask(GlobalScope&, js::Callback* callback) {
  js::queue_microtask(
      [callback = js::Persistent<js::Callback>(callback)] { callback->call_and_report(js::undefined); });
}

}  // namespace skiff::web
