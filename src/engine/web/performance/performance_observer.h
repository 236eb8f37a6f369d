#pragma once

#include "engine/js/callback.h"
#include "engine/web/performance/timeline.h"

namespace skiff::web {

struct PerformanceObserverInit;

// https://w3c.github.io/performance-timeline/#performanceobserverentrylist-interface
class PerformanceObserverEntryList final : public js::Wrappable {
  SKIFF_INTERFACE(PerformanceObserverEntryList);

 public:
  explicit PerformanceObserverEntryList(EntryBuffer& taken) : entries_(std::exchange(taken, {})) {}

  Entries get_entries() const { return EntryFilter().select(entries_); }
  Entries get_entries_by_type(std::string type) const {
    return EntryFilter{.type = std::move(type)}.select(entries_);
  }
  Entries get_entries_by_name(std::string name, std::optional<std::string> type) const {
    return EntryFilter{std::move(name), std::move(type)}.select(entries_);
  }

  void Trace(js::Visitor* visitor) const override;

 private:
  EntryBuffer entries_;
};

// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
class PerformanceObserver final : public js::Wrappable {
  SKIFF_INTERFACE(PerformanceObserver);

 public:
  PerformanceObserver(GlobalScope& global, js::Callback* callback);
  static PerformanceObserver* create(js::Callback* callback);
  static js::Local supported_entry_types();

  Result<void> observe(const PerformanceObserverInit& options);
  void disconnect();
  js::Local take_records();

  void offer(PerformanceEntry& entry);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
  js::Member<js::Callback> callback_;
  std::vector<std::string> types_;
  EntryBuffer queued_;
  // Whether it was first given `entryTypes` or `type`.
  std::optional<bool> takes_lists_;
};

}  // namespace skiff::web
