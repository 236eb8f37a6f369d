#include "engine/web/performance/performance_observer.h"

#include "engine/web/html/global_scope.h"
#include "idl/performance_observer_init.h"

namespace skiff::web {

void PerformanceObserverEntryList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, entries_);
  Wrappable::Trace(visitor);
}

PerformanceObserver::PerformanceObserver(GlobalScope& global, js::Callback* callback)
    : global_(&global), callback_(callback) {}

PerformanceObserver* PerformanceObserver::create(js::Callback* callback) {
  return js::make<PerformanceObserver>(GlobalScope::current(), callback);
}

js::Local PerformanceObserver::supported_entry_types() {
  static constexpr char key = 0;
  js::Value& cached = js::Realm::current().slot(&key);
  if (cached.empty()) {
    std::vector<std::string_view> types{"mark", "measure", "navigation", "resource"};
    if (!GlobalScope::current().associated_document()) std::erase(types, "navigation");
    cached.set(js::to_frozen_array(types));
  }
  return cached.get();
}

Result<void> PerformanceObserver::observe(const PerformanceObserverInit& options) {
  const bool has_list = options.entry_types.has_value();
  if (has_list == options.type.has_value()) return fail(JsError::Type, "Give either entryTypes or type.");
  if (takes_lists_.value_or(has_list) != has_list)
    return fail(DomError::InvalidModification, "An observer cannot switch between entryTypes and type.");
  takes_lists_ = has_list;

  Timeline& timeline = Timeline::of(*global_);
  if (!std::ranges::contains(timeline.observers, this)) timeline.observers.emplace_back(this);
  if (has_list) {
    types_ = *options.entry_types;
    return {};
  }
  if (!std::ranges::contains(types_, *options.type)) types_.push_back(*options.type);
  if (!options.buffered.value_or(false)) return {};
  for (PerformanceEntry* entry : EntryFilter{.type = options.type}.select(timeline.entries())) offer(*entry);
  return {};
}

void PerformanceObserver::disconnect() {
  std::erase(Timeline::of(*global_).observers, this);
  types_.clear();
  queued_.clear();
}

js::Local PerformanceObserver::take_records() {
  const js::Local records = js::to_js(queued_);
  queued_.clear();
  return records;
}

void PerformanceObserver::offer(PerformanceEntry& entry) {
  if (!std::ranges::contains(types_, entry.entry_type())) return;
  queued_.emplace_back(&entry);
  if (queued_.size() > 1) return;
  global_->queue_task([self = js::Persistent<PerformanceObserver>(this)] {
    if (self->queued_.empty()) return;
    self->callback_->call_and_report(*self, js::make<PerformanceObserverEntryList>(self->queued_), *self,
                                     v8::Object::New(js::isolate()));
  });
}

void PerformanceObserver::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, callback_, queued_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
