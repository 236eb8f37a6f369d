#include "engine/devtools/cpu_sampler.h"

#include <atomic>
#include <condition_variable>
#include <map>

#include "engine/js/heap.h"

namespace skiff::devtools {
namespace {

// So that requests do not pile up while no script runs.
std::atomic<bool> is_sample_due = false;

void take_sample(v8::Isolate* isolate, void*) {
  v8::CpuProfiler::CollectSample(isolate);
  is_sample_due = false;
}

void tick(const std::stop_token& stop, v8::Isolate* isolate, std::chrono::microseconds interval) {
  std::mutex mutex;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex);
  while (!stopped.wait_for(lock, stop, interval, [&stop] { return stop.stop_requested(); }))
    if (!is_sample_due.exchange(true)) isolate->RequestInterrupt(take_sample, nullptr);
}

void describe_nodes(const v8::CpuProfileNode& node, std::map<unsigned, int>& hits, Json& list) {
  const Json frame{{"functionName", node.GetFunctionNameStr()},
                   {"scriptId", std::to_string(node.GetScriptId())},
                   {"url", node.GetScriptResourceNameStr()},
                   {"lineNumber", node.GetLineNumber() - 1},
                   {"columnNumber", node.GetColumnNumber() - 1}};
  Json json{{"id", node.GetNodeId()}, {"callFrame", frame}, {"hitCount", hits[node.GetNodeId()]}};
  Json children;
  for (int i = 0; i < node.GetChildrenCount(); ++i) children.push(node.GetChild(i)->GetNodeId());
  list.push(children.is_null() ? json : json.set("children", children));
  for (int i = 0; i < node.GetChildrenCount(); ++i) describe_nodes(*node.GetChild(i), hits, list);
}

}  // namespace

CpuSampler::CpuSampler(int interval_us)
    : profiler_(v8::CpuProfiler::New(js::isolate())),
      id_(profiler_->Start(v8::CpuProfilingOptions()).id),
      ticker_(tick, js::isolate(), std::chrono::microseconds(interval_us)) {
  ActivityListener::all().push_back(this);
}

CpuSampler::~CpuSampler() {
  std::erase(ActivityListener::all(), static_cast<ActivityListener*>(this));
  // Disposing of a profiler that is running waits for ever.
  if (!is_finished_) profiler_->Stop(id_);
  profiler_->Dispose();
}

// Or the time until the next script would count as the last one's.
void CpuSampler::did_work(runtime::Activity activity, double, double) {
  if (activity != runtime::Activity::Task) return;
  js::isolate()->SetIdle(true);
  v8::CpuProfiler::CollectSample(js::isolate());
  js::isolate()->SetIdle(false);
}

Json CpuSampler::finish() {
  is_finished_ = true;
  const v8::CpuProfile& profile = *profiler_->Stop(id_);
  std::map<unsigned, int> hits;
  Json samples = Json::array();
  Json deltas = Json::array();
  int64_t last_us = profile.GetStartTime();
  for (int i = 0; i < profile.GetSamplesCount(); ++i) {
    ++hits[profile.GetSample(i)->GetNodeId()];
    samples.push(profile.GetSample(i)->GetNodeId());
    deltas.push(profile.GetSampleTimestamp(i) - last_us);
    last_us = profile.GetSampleTimestamp(i);
  }
  Json nodes;
  describe_nodes(*profile.GetTopDownRoot(), hits, nodes);
  return Json{{"startTime", profile.GetStartTime()}, {"endTime", profile.GetEndTime()}}
      .set("nodes", std::move(nodes))
      .set("samples", std::move(samples))
      .set("timeDeltas", std::move(deltas));
}

}  // namespace skiff::devtools
