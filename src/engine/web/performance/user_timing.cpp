#include "engine/web/performance/user_timing.h"

#include "base/strings.h"
#include "engine/runtime/activity.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/structured_clone.h"
#include "engine/web/performance/load_timing.h"
#include "idl/performance_mark_options.h"
#include "idl/performance_measure_options.h"

namespace skiff::web {
namespace {

using Moment = std::variant<std::string, double>;

Result<js::Local> clone_detail(js::Local detail) {
  return detail.IsEmpty() ? js::to_js(nullptr) : clone_value(detail);
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
Result<double> to_time(GlobalScope& global, const Moment& moment) {
  if (const double* time = std::get_if<double>(&moment)) {
    if (*time < 0) return fail(JsError::Type, "A time cannot be negative.");
    return *time;
  }
  const auto& name = std::get<std::string>(moment);
  if (const std::optional<Result<double>> reserved = time_of_load_stage(global, name)) return *reserved;
  const EntryBuffer& entries = Timeline::of(global).entries();
  const auto latest = std::find_if(entries.rbegin(), entries.rend(), [&name](const auto& entry) {
    return entry->name() == name && entry->entry_type() == "mark";
  });
  if (latest == entries.rend())
    return fail(DomError::Syntax, concat("The mark '", name, "' does not exist."));
  return (*latest)->start_time();
}

Result<PerformanceMeasureOptions> to_options(
    const std::variant<std::string, PerformanceMeasureOptions>& given,
    const std::optional<std::string>& end_mark) {
  PerformanceMeasureOptions options;
  if (const auto* start_mark = std::get_if<std::string>(&given)) {
    options.start = *start_mark;
  } else if (options = std::get<1>(given);
             options.start || options.end || options.duration || !options.detail.IsEmpty()) {
    if (end_mark) return fail(JsError::Type, "Options and an end mark cannot both be given.");
    if (!options.start && !options.end) return fail(JsError::Type, "The options need a start or an end.");
    if (options.start && options.end && options.duration)
      return fail(JsError::Type, "The options cannot have all of start, duration and end.");
  }
  if (end_mark) options.end = *end_mark;
  return options;
}

Result<PerformanceMark*> make_mark(GlobalScope& global, std::string name,
                                   const PerformanceMarkOptions& options) {
  if (global.associated_document() && time_of_load_stage(global, name))
    return fail(DomError::Syntax, concat('\'', name, "' is the name of a PerformanceTiming attribute."));
  const double time = TRY(to_time(global, options.start_time.value_or(global.now())));
  const js::Local detail = TRY(clone_detail(options.detail));
  return js::make<PerformanceMark>("mark", std::move(name), time, 0, detail);
}

}  // namespace

void UserEntry::Trace(js::Visitor* visitor) const {
  js::trace(visitor, detail_);
  PerformanceEntry::Trace(visitor);
}

Result<PerformanceMark*> PerformanceMark::create(std::string name, const PerformanceMarkOptions& options) {
  return make_mark(GlobalScope::current(), std::move(name), options);
}

Result<PerformanceMark*> mark(Performance& performance, std::string name,
                              const PerformanceMarkOptions& options) {
  PerformanceMark* entry = TRY(make_mark(performance.global_scope(), std::move(name), options));
  Timeline::of(performance.global_scope()).add(*entry);
  runtime::note_mark("blink.user_timing", entry->name(),
                     performance.global_scope().time_origin() + entry->start_time());
  return entry;
}

Result<PerformanceMeasure*> measure(
    Performance& performance, std::string name,
    const std::variant<std::string, PerformanceMeasureOptions>& start_or_options,
    const std::optional<std::string>& end_mark) {
  GlobalScope& global = performance.global_scope();
  const PerformanceMeasureOptions options = TRY(to_options(start_or_options, end_mark));
  double end = options.end ? TRY(to_time(global, *options.end)) : global.now();
  double start = options.start ? TRY(to_time(global, *options.start)) : 0;
  if (options.duration && options.start) end = start + TRY(to_time(global, *options.duration));
  if (options.duration && options.end) start = end - TRY(to_time(global, *options.duration));
  const js::Local detail = TRY(clone_detail(options.detail));
  auto* entry = js::make<PerformanceMeasure>("measure", std::move(name), start, end - start, detail);
  Timeline::of(global).add(*entry);
  runtime::note_mark("blink.user_timing", entry->name(), global.time_origin() + start, end - start);
  return entry;
}

void clear_marks(Performance& performance, std::optional<std::string> name) {
  Timeline::of(performance.global_scope()).clear({std::move(name), "mark"});
}

void clear_measures(Performance& performance, std::optional<std::string> name) {
  Timeline::of(performance.global_scope()).clear({std::move(name), "measure"});
}

}  // namespace skiff::web
