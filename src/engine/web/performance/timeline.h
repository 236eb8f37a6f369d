#pragma once

#include <optional>
#include <string>

#include "engine/web/performance/performance.h"

// https://w3c.github.io/performance-timeline/
namespace skiff::web {

class PerformanceEntry;
class PerformanceObserver;

using EntryBuffer = std::vector<js::Member<PerformanceEntry>>;
using Entries = std::vector<PerformanceEntry*>;

class PerformanceEntry : public js::Wrappable {
  SKIFF_INTERFACE(PerformanceEntry);

 public:
  // `type` is a literal.
  PerformanceEntry(std::string_view type, std::string name, double start_time, double duration)
      : type_(type), name_(std::move(name)), start_time_(start_time), duration_(duration) {}

  const std::string& name() const { return name_; }
  std::string_view entry_type() const { return type_; }
  double start_time() const { return start_time_; }
  virtual double duration() const { return duration_; }

 private:
  std::string_view type_;
  std::string name_;
  double start_time_;
  double duration_;
};

struct EntryFilter {
  std::optional<std::string> name;
  std::optional<std::string> type;

  bool matches(const PerformanceEntry& entry) const;
  // In order of their start.
  Entries select(const EntryBuffer& buffer) const;
};

// A global's entries and their observers.
class Timeline final : public js::Cell {
 public:
  explicit Timeline(GlobalScope& global);
  static Timeline& of(GlobalScope& global);

  const EntryBuffer& entries() const { return entries_; }
  void add(PerformanceEntry& entry);
  void clear(const EntryFilter& filter);
  // A window's navigation entry is listed from the start, and observers hear of it now.
  void did_load();

  void Trace(js::Visitor* visitor) const override;

  std::vector<js::Member<PerformanceObserver>> observers;
  uint32_t max_resources = 250;

 private:
  EntryBuffer entries_;
  uint32_t resource_count_ = 0;
};

Entries get_entries(Performance& performance);
Entries get_entries_by_type(Performance& performance, std::string type);
Entries get_entries_by_name(Performance& performance, std::string name, std::optional<std::string> type);
void clear_resource_timings(Performance& performance);
void set_resource_timing_buffer_size(Performance& performance, uint32_t size);

}  // namespace skiff::web
