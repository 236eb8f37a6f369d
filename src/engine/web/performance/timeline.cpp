#include "engine/web/performance/timeline.h"

#include "engine/web/html/global_scope.h"
#include "engine/web/performance/load_timing.h"
#include "engine/web/performance/performance_observer.h"

namespace skiff::web {

bool EntryFilter::matches(const PerformanceEntry& entry) const {
  return (!name || entry.name() == *name) && (!type || entry.entry_type() == *type);
}

Entries EntryFilter::select(const EntryBuffer& buffer) const {
  Entries selected;
  for (PerformanceEntry* entry : buffer)
    if (matches(*entry)) selected.push_back(entry);
  std::ranges::stable_sort(selected, {}, &PerformanceEntry::start_time);
  return selected;
}

Timeline::Timeline(GlobalScope& global) {
  if (Document* document = global.associated_document())
    entries_.emplace_back(js::make<PerformanceNavigationTiming>(*document));
}

Timeline& Timeline::of(GlobalScope& global) { return global.supplement<Timeline>(); }

void Timeline::add(PerformanceEntry& entry) {
  for (PerformanceObserver* observer : observers) observer->offer(entry);
  if (entry.entry_type() == "resource") {
    if (resource_count_ >= max_resources) return;
    ++resource_count_;
  }
  entries_.emplace_back(&entry);
}

void Timeline::clear(const EntryFilter& filter) {
  std::erase_if(entries_, [&filter](const auto& entry) { return filter.matches(*entry); });
  if (filter.type == "resource") resource_count_ = 0;
}

void Timeline::did_load() {
  for (PerformanceObserver* observer : observers) observer->offer(*entries_.front());
}

void Timeline::Trace(js::Visitor* visitor) const { js::trace(visitor, observers, entries_); }

Entries get_entries(Performance& performance) {
  return EntryFilter().select(Timeline::of(performance.global_scope()).entries());
}

Entries get_entries_by_type(Performance& performance, std::string type) {
  return EntryFilter{.type = std::move(type)}.select(Timeline::of(performance.global_scope()).entries());
}

Entries get_entries_by_name(Performance& performance, std::string name, std::optional<std::string> type) {
  return EntryFilter{std::move(name), std::move(type)}.select(
      Timeline::of(performance.global_scope()).entries());
}

void clear_resource_timings(Performance& performance) {
  Timeline::of(performance.global_scope()).clear({.type = "resource"});
}

void set_resource_timing_buffer_size(Performance& performance, uint32_t size) {
  Timeline::of(performance.global_scope()).max_resources = size;
}

}  // namespace skiff::web
