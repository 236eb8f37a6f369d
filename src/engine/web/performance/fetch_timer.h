#pragma once

#include "engine/web/performance/load_timing.h"

namespace skiff::web {

struct FetchRequest;
struct ResponseHead;

// Makes a fetch's entry in its client's timeline.
class FetchTimer {
 public:
  void start(const GlobalScope& client, const FetchRequest& request);
  void receive(const GlobalScope& client, const ResponseHead& head);
  void finish(GlobalScope& client);

 private:
  // Empty for a request that gets no entry.
  std::string url_;
  double start_ = 0;
  PerformanceResourceTiming::Facts facts_;
};

}  // namespace skiff::web
