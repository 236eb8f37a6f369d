#include "engine/web/performance/performance.h"

#include "engine/runtime/clock.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

Performance::Performance(GlobalScope& global)
    : global_(&global), epoch_offset_ms_(runtime::page_wall_time_ms() - runtime::page_time_ms()) {}

double Performance::now() const { return global_->now(); }
double Performance::time_origin() const {
  return std::floor((global_->time_origin() + epoch_offset_ms_) * 10) / 10;
}

js::Realm* Performance::home_realm() const { return global_->home_realm(); }

void Performance::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_);
  EventTarget::Trace(visitor);
}

Performance& performance(GlobalScope& global) { return global.supplement<Performance>(); }

}  // namespace skiff::web
