#include "base/strings.h"
#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/runtime/activity.h"
#include "engine/runtime/clock.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

using runtime::Activity;

size_t count_listeners(const web::EventTarget& target) {
  return target.listeners() ? target.listeners()->all().size() : 0;
}

class PerformanceDomain final : public Domain, runtime::ActivityListener {
 public:
  using Domain::Domain;
  ~PerformanceDomain() override { std::erase(ActivityListener::all(), static_cast<ActivityListener*>(this)); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &PerformanceDomain::enable},
                     {"disable", &PerformanceDomain::disable},
                     {"getMetrics", &PerformanceDomain::get_metrics}});
  }

 private:
  struct Total {
    double count = 0;
    double seconds = 0;
  };

  Outcome enable(const Command& command) {
    const bool wants_thread_time = command.params["timeDomain"].string() == "threadTicks";
    if (is_enabled_ && wants_thread_time)
      return fail("Cannot change time domain while performance metrics collection is enabled.");
    if (wants_thread_time) return fail("Durations can only be measured in timeTicks");
    if (std::exchange(is_enabled_, true)) return {};
    ActivityListener::all().push_back(this);
    totals_.clear();
    thread_start_ms_ = runtime::thread_time_ms();
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    std::erase(ActivityListener::all(), static_cast<ActivityListener*>(this));
    return {};
  }

  Outcome get_metrics(const Command&) {
    Json metrics = Json::array();
    if (!is_enabled_) return Json{{"metrics", metrics}};
    const std::vector<page::Frame*> frames = page().frames();
    size_t nodes = 0;
    size_t listeners = 0;
    size_t resources = 0;
    for (const page::Frame* frame : frames) {
      resources += page().resources.of(*frame).size();
      listeners += count_listeners(frame->window());
      for (const web::Node& node : web::subtree_with_shadows(frame->document())) {
        ++nodes;
        listeners += count_listeners(node);
      }
    }
    v8::HeapStatistics heap;
    js::isolate()->GetHeapStatistics(&heap);
    const web::Window& window = page().main_frame().window();
    const double content_loaded_ms = web::DocumentLoad::of(window.document()).timing.content_loaded_start;
    const auto add = [&metrics](const char* name, Json value) {
      metrics.push({{"name", name}, {"value", value}});
    };
    add("Timestamp", timestamp());
    add("Documents", frames.size());
    add("Frames", frames.size());
    add("JSEventListeners", listeners);
    add("Nodes", nodes);
    add("Resources", resources);
    add("V8PerContextDatas", session_.contexts.all().size());
    add("LayoutCount", totals_[Activity::Layout].count);
    add("RecalcStyleCount", totals_[Activity::Style].count);
    add("LayoutDuration", totals_[Activity::Layout].seconds);
    add("RecalcStyleDuration", totals_[Activity::Style].seconds);
    add("ScriptDuration", totals_[Activity::Script].seconds);
    add("V8CompileDuration", totals_[Activity::Compile].seconds);
    add("TaskDuration", totals_[Activity::Task].seconds);
    add("ThreadTime", (runtime::thread_time_ms() - thread_start_ms_) / 1000);
    add("ProcessTime", runtime::process_time_ms() / 1000);
    add("JSHeapUsedSize", heap.used_heap_size());
    add("JSHeapTotalSize", heap.total_heap_size());
    add("DomContentLoaded", content_loaded_ms > 0 ? (window.time_origin() + content_loaded_ms) / 1000 : 0);
    add("NavigationStart", window.time_origin() / 1000);
    return Json{{"metrics", metrics}};
  }

  void did_work(Activity activity, double, double duration_ms) override {
    ++totals_[activity].count;
    totals_[activity].seconds += duration_ms / 1000;
  }

  std::map<Activity, Total> totals_;
  double thread_start_ms_ = 0;
};

// A page has no `modelContext` with which to offer tools, so there is never one to report.
class WebMcpDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command&) override {
    if (is_one_of(method, {"enable", "disable"})) return Outcome();
    return std::nullopt;
  }
};

}  // namespace

std::unique_ptr<Domain> make_performance_domain(Session& session) {
  return std::make_unique<PerformanceDomain>(session);
}
std::unique_ptr<Domain> make_web_mcp_domain(Session& session) {
  return std::make_unique<WebMcpDomain>(session);
}

}  // namespace skiff::devtools
