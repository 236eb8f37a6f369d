#pragma once

#include <variant>

#include "engine/js/to_js.h"
#include "engine/web/performance/timeline.h"

// https://w3c.github.io/user-timing/
namespace skiff::web {

struct PerformanceMarkOptions;
struct PerformanceMeasureOptions;

class UserEntry : public PerformanceEntry {
 public:
  UserEntry(std::string_view type, std::string name, double start_time, double duration, js::Local detail)
      : PerformanceEntry(type, std::move(name), start_time, duration), detail_(detail) {}

  js::Local detail() const { return detail_.get(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Value detail_;
};

class PerformanceMark final : public UserEntry {
  SKIFF_INTERFACE(PerformanceMark);

 public:
  using UserEntry::UserEntry;
  static Result<PerformanceMark*> create(std::string name, const PerformanceMarkOptions& options);
};

class PerformanceMeasure final : public UserEntry {
  SKIFF_INTERFACE(PerformanceMeasure);

 public:
  using UserEntry::UserEntry;
};

Result<PerformanceMark*> mark(Performance& performance, std::string name,
                              const PerformanceMarkOptions& options);
Result<PerformanceMeasure*> measure(
    Performance& performance, std::string name,
    const std::variant<std::string, PerformanceMeasureOptions>& start_or_options,
    const std::optional<std::string>& end_mark);
void clear_marks(Performance& performance, std::optional<std::string> name);
void clear_measures(Performance& performance, std::optional<std::string> name);

}  // namespace skiff::web
