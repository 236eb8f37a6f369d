#include "engine/web/performance/load_timing.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

using Timing = DocumentLoad::Timing;

constexpr std::array<std::pair<std::string_view, double Timing::*>, 9> stages{{
    {"responseStart", &Timing::response_start},
    {"responseEnd", &Timing::response_end},
    {"domLoading", &Timing::response_start},
    {"domInteractive", &Timing::dom_interactive},
    {"domContentLoadedEventStart", &Timing::content_loaded_start},
    {"domContentLoadedEventEnd", &Timing::content_loaded_end},
    {"domComplete", &Timing::load_start},
    {"loadEventStart", &Timing::load_start},
    {"loadEventEnd", &Timing::load_end},
}};

DocumentLoad& load_of(const GlobalScope& global) { return DocumentLoad::of(*global.associated_document()); }

}  // namespace

PerformanceNavigationTiming::PerformanceNavigationTiming(Document& document)
    : PerformanceResourceTiming("navigation", document.url().href(), 0, 0,
                                {.initiator_type = "navigation",
                                 .protocol = DocumentLoad::of(document).timing.protocol,
                                 .status = DocumentLoad::of(document).timing.status}),
      load_(&DocumentLoad::of(document)) {}

void PerformanceNavigationTiming::Trace(js::Visitor* visitor) const {
  js::trace(visitor, load_);
  PerformanceResourceTiming::Trace(visitor);
}

PerformanceTiming::PerformanceTiming(GlobalScope& global)
    : load_(&load_of(global)), origin_(performance(global).time_origin()) {}

void PerformanceTiming::Trace(js::Visitor* visitor) const {
  js::trace(visitor, load_);
  Wrappable::Trace(visitor);
}

PerformanceNavigation::PerformanceNavigation(GlobalScope& global) {
  constexpr std::array<std::string_view, 3> types{"navigate", "reload", "back_forward"};
  type_ = std::ranges::find(types, load_of(global).timing.navigation_type) - types.begin();
}

PerformanceTiming& timing(Performance& performance) {
  return performance.global_scope().supplement<PerformanceTiming>();
}

PerformanceNavigation& navigation(Performance& performance) {
  return performance.global_scope().supplement<PerformanceNavigation>();
}

std::optional<Result<double>> time_of_load_stage(GlobalScope& global, std::string_view name) {
  const auto* stage = std::ranges::find(stages, name, [](const auto& each) { return each.first; });
  const bool is_at_start = is_one_of(name, {"navigationStart", "fetchStart", "domainLookupStart",
                                            "domainLookupEnd", "connectStart", "connectEnd", "requestStart"});
  const bool is_withheld = is_one_of(
      name, {"unloadEventStart", "unloadEventEnd", "redirectStart", "redirectEnd", "secureConnectionStart"});
  if (stage == stages.end() && !is_at_start && !is_withheld) return std::nullopt;
  if (!global.associated_document()) return fail(JsError::Type, concat("A worker has no ", name, '.'));
  if (is_at_start) return 0;
  const double time = is_withheld ? 0 : load_of(global).timing.*stage->second;
  if (time == 0) return fail(DomError::InvalidAccess, concat('\'', name, "' has not happened."));
  return time;
}

}  // namespace skiff::web
