// Profiler and HeapProfiler.
#include <list>

#include "base/strings.h"
#include "engine/devtools/cpu_sampler.h"
#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/session.h"
#include "engine/devtools/stack_trace.h"
#include "engine/js/vm.h"
#include "engine/runtime/watchdog.h"
#include "engine/web/console/profile_listener.h"

namespace skiff::devtools {
namespace {

constexpr int64_t min_interval_us = 50;
// Each has threads of its own, and it is the page that starts them.
constexpr size_t max_console_profiles = 8;

Json current_location() {
  const Json frame = describe_stack(StackCapture::current_stack())["callFrames"].at(0);
  return {{"scriptId", frame["scriptId"].string()},
          {"lineNumber", frame["lineNumber"].number() + 1},
          {"columnNumber", frame["columnNumber"].number() + 1}};
}

class ProfilerDomain final : public Domain, web::ProfileListener {
 public:
  using Domain::Domain;
  ~ProfilerDomain() override { stop_listening(); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (is_one_of(method, {"startPreciseCoverage", "takePreciseCoverage", "stopPreciseCoverage",
                           "getBestEffortCoverage"}))
      return fail("This engine cannot measure code coverage");
    return dispatch(method, command,
                    {{"enable", &ProfilerDomain::enable},
                     {"disable", &ProfilerDomain::disable},
                     {"setSamplingInterval", &ProfilerDomain::set_interval},
                     {"start", &ProfilerDomain::start},
                     {"stop", &ProfilerDomain::stop}});
  }

 private:
  struct ConsoleProfile {
    ConsoleProfile(std::string name, int number, int interval_us)
        : title(std::move(name)), id(number), sampler(interval_us) {}

    std::string title;
    int id;
    CpuSampler sampler;
  };

  void stop_listening() { std::erase(ProfileListener::all, static_cast<ProfileListener*>(this)); }

  Outcome enable(const Command&) {
    if (!std::exchange(is_enabled_, true)) ProfileListener::all.push_back(this);
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    stop_listening();
    sampler_.reset();
    console_profiles_.clear();
    return {};
  }

  Outcome set_interval(const Command& command) {
    if (sampler_) return fail("Cannot change sampling interval when profiling.");
    interval_us_ =
        static_cast<int>(std::clamp<int64_t>(TRY(command.integer("interval")), min_interval_us, INT32_MAX));
    return {};
  }

  Outcome start(const Command&) {
    if (!is_enabled_) return fail("Profiler is not enabled");
    if (!sampler_) sampler_ = std::make_unique<CpuSampler>(interval_us_);
    return {};
  }

  Outcome stop(const Command&) {
    if (!sampler_) return fail("No recording profiles found");
    return Json().set("profile", std::exchange(sampler_, nullptr)->finish());
  }

  static Json describe(const ConsoleProfile& profile) {
    Json json{{"id", std::to_string(profile.id)}, {"location", current_location()}};
    return profile.title.empty() ? json : json.set("title", profile.title);
  }

  void start_profile(const std::string& title) override {
    if (session_.contexts.find(js::Realm::current()) && console_profiles_.size() < max_console_profiles)
      emit("Profiler.consoleProfileStarted",
           describe(console_profiles_.emplace_back(title, ++last_id_, interval_us_)));
  }

  void end_profile(const std::string& title) override {
    if (console_profiles_.empty() || !session_.contexts.find(js::Realm::current())) return;
    const auto found = title.empty() ? std::prev(console_profiles_.end())
                                     : std::ranges::find(console_profiles_, title, &ConsoleProfile::title);
    if (found == console_profiles_.end()) return;
    emit("Profiler.consoleProfileFinished", describe(*found).set("profile", found->sampler.finish()));
    console_profiles_.erase(found);
  }

  int interval_us_ = 1000;
  std::unique_ptr<CpuSampler> sampler_;
  std::list<ConsoleProfile> console_profiles_;
  int last_id_ = 0;
};

class SnapshotChunks final : public v8::OutputStream {
 public:
  explicit SnapshotChunks(std::string session_id) : session_id_(std::move(session_id)) {}

  int GetChunkSize() override { return 1 << 20; }
  void EndOfStream() override {}
  WriteResult WriteAsciiChunk(char* data, int size) override {
    send_event(session_id_, "HeapProfiler.addHeapSnapshotChunk", {{"chunk", std::string_view(data, size)}});
    return kContinue;
  }

 private:
  std::string session_id_;
};

class HeapProfilerDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    // Snapshots come either way.
    if (is_one_of(method, {"enable", "disable"})) return Outcome();
    if (method == "takeHeapSnapshot") return take_snapshot(command.params);
    if (method != "collectGarbage") return std::nullopt;
    js::Vm::collect_garbage();
    return Outcome();
  }

 private:
  Outcome take_snapshot(const Json& params) const {
    const runtime::watchdog::Pause pause;
    v8::HeapProfiler::HeapSnapshotOptions options;
    if (params["captureNumericValue"].boolean())
      options.numerics_mode = v8::HeapProfiler::NumericsMode::kExposeNumericValues;
    const v8::HeapSnapshot* snapshot = js::isolate()->GetHeapProfiler()->TakeHeapSnapshot(options);
    if (!snapshot) return fail("Failed to take heap snapshot");
    if (params["reportProgress"].boolean())
      send_event(
          session_.id, "HeapProfiler.reportHeapSnapshotProgress",
          {{"done", snapshot->GetNodesCount()}, {"total", snapshot->GetNodesCount()}, {"finished", true}});
    SnapshotChunks chunks(session_.id);
    snapshot->Serialize(&chunks);
    const_cast<v8::HeapSnapshot*>(snapshot)->Delete();
    return {};
  }
};

}  // namespace

std::unique_ptr<Domain> make_profiler_domain(Session& session) {
  return std::make_unique<ProfilerDomain>(session);
}
std::unique_ptr<Domain> make_heap_profiler_domain(Session& session) {
  return std::make_unique<HeapProfilerDomain>(session);
}

}  // namespace skiff::devtools
