#include "engine/web/html/global_scope.h"

#include "engine/runtime/clock.h"
#include "engine/web/console/console_message.h"

namespace skiff::web {

GlobalScope::GlobalScope() : time_origin_(runtime::page_time_ms()) {}

GlobalScope& GlobalScope::current() { return static_cast<GlobalScope&>(js::Realm::current().global()); }

runtime::Task GlobalScope::own(runtime::Task task) {
  return [scope = js::Persistent<GlobalScope>(this), task = std::move(task)] mutable {
    if (!scope->is_active()) return;
    const js::RealmScope realm(scope->main_realm());
    task();
  };
}

void GlobalScope::queue_task(runtime::Task task) { runtime::EventLoop::current().post(own(std::move(task))); }

runtime::TimerId GlobalScope::queue_task_after(double delay_ms, runtime::Task task) {
  return runtime::EventLoop::current().post_after(delay_ms, own(std::move(task)), this);
}

void GlobalScope::on_deactivation(const void* key, runtime::Task cleanup) {
  cleanups_[key] = std::move(cleanup);
}
void GlobalScope::forget_deactivation(const void* key) { cleanups_.erase(key); }

void GlobalScope::deactivate() {
  is_active_ = false;
  // One at a time, because a cleanup may forget others.
  while (!cleanups_.empty()) cleanups_.extract(cleanups_.begin()).mapped()();
  runtime::EventLoop::current().cancel_timers_of(this);
}

double GlobalScope::now() const {
  // As coarse as Chromium's, which keeps it a poor stopwatch for side channels.
  return std::floor((runtime::page_time_ms() - time_origin_) * 10) / 10;
}

void GlobalScope::log_error(std::string_view message) {
  add_console_message(
      {.source = ConsoleMessage::Source::Engine, .type = "error", .text = std::string(message)});
}

void GlobalScope::Trace(js::Visitor* visitor) const {
  js::trace(visitor, main_realm_, supplements_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
