#pragma once

#include <v8-profiler.h>

#include <thread>

#include "base/json.h"
#include "engine/runtime/activity.h"

namespace skiff::devtools {

// Records one profile of the main thread. V8's own sampler needs signals, which the sandbox refuses, so
// samples are taken in interrupts instead.
class CpuSampler final : runtime::ActivityListener {
 public:
  explicit CpuSampler(int interval_us);
  ~CpuSampler();
  CpuSampler(const CpuSampler&) = delete;
  CpuSampler& operator=(const CpuSampler&) = delete;

  // A Profiler.Profile. Call it once.
  Json finish();

 private:
  void did_work(runtime::Activity activity, double start_ms, double duration_ms) override;

  v8::CpuProfiler* profiler_;
  v8::ProfilerId id_;
  bool is_finished_ = false;
  std::jthread ticker_;
};

}  // namespace skiff::devtools
