#pragma once

#include "engine/web/html/document_load.h"
#include "engine/web/performance/timeline.h"

// https://w3c.github.io/resource-timing/ and https://w3c.github.io/navigation-timing/
namespace skiff::web {

class PerformanceResourceTiming : public PerformanceEntry {
  SKIFF_INTERFACE(PerformanceResourceTiming);

 public:
  // All but the first are withheld from other origins.
  struct Facts {
    std::string initiator_type;
    std::string protocol;
    uint16_t status = 0;
    double response_start = 0;
  };

  PerformanceResourceTiming(std::string_view type, std::string url, double start, double end, Facts facts)
      : PerformanceEntry(type, std::move(url), start, end - start), facts_(std::move(facts)) {}

  const std::string& initiator_type() const { return facts_.initiator_type; }
  const std::string& next_hop_protocol() const { return facts_.protocol; }
  uint16_t response_status() const { return facts_.status; }
  virtual double response_start() const { return facts_.response_start; }
  virtual double response_end() const { return start_time() + duration(); }
  static double withheld() { return 0; }

 private:
  Facts facts_;
};

class PerformanceNavigationTiming final : public PerformanceResourceTiming {
  SKIFF_INTERFACE(PerformanceNavigationTiming);

 public:
  explicit PerformanceNavigationTiming(Document& document);

  std::string_view type() const { return load_->timing.navigation_type; }
  double duration() const override { return load_event_end(); }
  double response_start() const override { return load_->timing.response_start; }
  double response_end() const override { return load_->timing.response_end; }
  double dom_interactive() const { return load_->timing.dom_interactive; }
  double dom_content_loaded_event_start() const { return load_->timing.content_loaded_start; }
  double dom_content_loaded_event_end() const { return load_->timing.content_loaded_end; }
  double load_event_start() const { return load_->timing.load_start; }
  double load_event_end() const { return load_->timing.load_end; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<DocumentLoad> load_;
};

// The same moments, in milliseconds since 1970.
// https://w3c.github.io/navigation-timing/#the-performancetiming-interface
class PerformanceTiming final : public js::Wrappable {
  SKIFF_INTERFACE(PerformanceTiming);

 public:
  explicit PerformanceTiming(GlobalScope& global);

  double navigation_start() const { return std::floor(origin_); }
  double response_start() const { return absolute(load_->timing.response_start); }
  double response_end() const { return absolute(load_->timing.response_end); }
  double dom_interactive() const { return absolute(load_->timing.dom_interactive); }
  double dom_content_loaded_event_start() const { return absolute(load_->timing.content_loaded_start); }
  double dom_content_loaded_event_end() const { return absolute(load_->timing.content_loaded_end); }
  double load_event_start() const { return absolute(load_->timing.load_start); }
  double load_event_end() const { return absolute(load_->timing.load_end); }
  static double withheld() { return 0; }

  void Trace(js::Visitor* visitor) const override;

 private:
  double absolute(double time) const { return time == 0 ? 0 : std::floor(origin_ + time); }

  js::Member<DocumentLoad> load_;
  double origin_;
};

class PerformanceNavigation final : public js::Wrappable {
  SKIFF_INTERFACE(PerformanceNavigation);

 public:
  explicit PerformanceNavigation(GlobalScope& global);
  uint16_t type() const { return type_; }

 private:
  uint16_t type_;
};

PerformanceTiming& timing(Performance& performance);
PerformanceNavigation& navigation(Performance& performance);

// Nothing unless `name` is an attribute of PerformanceTiming.
// https://w3c.github.io/user-timing/#convert-a-name-to-a-timestamp
std::optional<Result<double>> time_of_load_stage(GlobalScope& global, std::string_view name);

}  // namespace skiff::web
