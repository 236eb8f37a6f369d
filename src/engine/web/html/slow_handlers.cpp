#include "engine/web/html/slow_handlers.h"

#include "engine/runtime/clock.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

std::map<const void*, std::function<void(const FinishedHandler&)>>& HandlerTimer::listeners() {
  static thread_local std::map<const void*, std::function<void(const FinishedHandler&)>> all;
  return all;
}

HandlerTimer::HandlerTimer(const GlobalScope& global, std::string_view name, bool is_recurring)
    : name_(name), is_recurring_(is_recurring) {
  if (listeners().empty()) return;
  document_ = global.associated_document();
  started_ms_ = runtime::real_time_ms();
}

HandlerTimer::~HandlerTimer() {
  if (!document_) return;
  const FinishedHandler handler{*document_, name_, is_recurring_, runtime::real_time_ms() - started_ms_};
  for (const auto& [owner, listener] : listeners()) listener(handler);
}

}  // namespace skiff::web
