#pragma once

#include "engine/web/dom/event_target.h"

namespace skiff::web {

class GlobalScope;

// https://w3c.github.io/hr-time/#sec-performance
class Performance final : public EventTarget {
  SKIFF_INTERFACE(Performance);

 public:
  explicit Performance(GlobalScope& global);
  GlobalScope& global_scope() const { return *global_; }

  double now() const;
  double time_origin() const;

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
  // From page time to time since 1970.
  double epoch_offset_ms_;
};

Performance& performance(GlobalScope& global);

}  // namespace skiff::web
