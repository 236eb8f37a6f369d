// A trace of one tab's main thread, in the Trace Event Format and under Chromium's names.
#include <unistd.h>

#include "base/strings.h"
#include "engine/devtools/session.h"
#include "engine/runtime/activity.h"

namespace skiff::devtools {
namespace {

constexpr size_t max_events = 200000;
constexpr size_t events_per_message = 1000;
constexpr std::string_view off_by_default = "disabled-by-default-";

// The category and name of each runtime::Activity, in order.
constexpr auto activities = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"disabled-by-default-devtools.timeline", "RunTask"},
    {"devtools.timeline", "FunctionCall"},
    {"v8,devtools.timeline", "v8.compile"},
    {"blink,devtools.timeline", "UpdateLayoutTree"},
    {"devtools.timeline", "Layout"},
});

class Categories {
 public:
  explicit Categories(const Json& params) {
    for (const std::string_view name : split(params["categories"].string(), ','))
      if (const std::string_view each = trim(name); !each.empty())
        each.starts_with('-') ? excluded_.emplace_back(each.substr(1)) : included_.emplace_back(each);
    for (const Json& name : params["traceConfig"]["includedCategories"].items())
      included_.push_back(name.string());
    for (const Json& name : params["traceConfig"]["excludedCategories"].items())
      excluded_.push_back(name.string());
  }

  // `group` is a list with commas, of which one must be wanted.
  bool want(std::string_view group) const {
    return std::ranges::any_of(split(group, ','), [this](std::string_view name) {
      if (has(included_, name)) return true;
      const bool names_only_extras = std::ranges::all_of(
          included_, [](const std::string& each) { return each.starts_with(off_by_default); });
      return names_only_extras && !name.starts_with(off_by_default) && !has(excluded_, name);
    });
  }

 private:
  static bool has(const std::vector<std::string>& patterns, std::string_view name) {
    return std::ranges::any_of(patterns, [name](std::string_view pattern) {
      if (!pattern.ends_with('*') || name.starts_with(off_by_default) != pattern.starts_with(off_by_default))
        return pattern == name;
      return name.starts_with(pattern.substr(0, pattern.size() - 1));
    });
  }

  std::vector<std::string> included_;
  std::vector<std::string> excluded_;
};

Json make_event(std::string_view category, std::string_view name, const char* phase, double time_ms) {
  return {{"cat", category}, {"name", name},    {"ph", phase},           {"ts", std::round(time_ms * 1000)},
          {"pid", getpid()}, {"tid", getpid()}, {"args", Json::object()}};
}

class TracingDomain final : public Domain, runtime::ActivityListener {
 public:
  using Domain::Domain;
  ~TracingDomain() override { stop_listening(); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command, {{"start", &TracingDomain::start}, {"end", &TracingDomain::end}});
  }

 private:
  void stop_listening() { std::erase(ActivityListener::all(), static_cast<ActivityListener*>(this)); }

  Outcome start(const Command& command) {
    const Json& params = command.params;
    if (categories_) return fail("Tracing has already been started (possibly in another tab).");
    if (params["streamFormat"].string() == "proto" || params["streamCompression"].string() == "gzip" ||
        params.contains("perfettoConfig"))
      return fail("A trace can only be plain JSON");
    categories_.emplace(params);
    as_stream_ = params["transferMode"].string() == "ReturnAsStream";
    has_lost_events_ = false;
    add(make_event("__metadata", "process_name", "M", 0).set("args", {{"name", "Renderer"}}));
    add(make_event("__metadata", "thread_name", "M", 0).set("args", {{"name", "CrRendererMain"}}));
    ActivityListener::all().push_back(this);
    return {};
  }

  Outcome end(const Command& command) {
    if (!categories_) return fail("Tracing is not started");
    categories_.reset();
    stop_listening();
    command.respond(Json());
    const std::vector<std::string> events = std::exchange(events_, {});
    Json complete{{"dataLossOccurred", has_lost_events_}};
    if (as_stream_) {
      std::string file = concat(R"({"traceEvents":[)", join(events, ",\n"), R"(],"metadata":{}})");
      complete.set("stream", session_.streams.open(std::move(file), Streams::Kind::Text))
          .set("traceFormat", "json")
          .set("streamCompression", "none");
    }
    for (size_t at = 0; at < events.size() && !as_stream_; at += events_per_message) {
      const std::span part = std::span(events).subspan(at, std::min(events_per_message, events.size() - at));
      send_event(session_.id, "Tracing.dataCollected",
                 {{"value", Json::parse(concat('[', join(part, ","), ']')).value_or(Json::array())}});
    }
    send_event(session_.id, "Tracing.tracingComplete", complete);
    return replies_later();
  }

  void add(const Json& event) {
    has_lost_events_ = events_.size() >= max_events;
    if (!has_lost_events_) events_.push_back(event.dump());
  }

  void did_work(runtime::Activity activity, double start_ms, double duration_ms) override {
    const auto& [category, name] = activities.at(std::to_underlying(activity));
    if (categories_ && categories_->want(category))
      add(make_event(category, name, "X", start_ms).set("dur", std::round(duration_ms * 1000)));
  }

  void did_mark(std::string_view category, std::string_view name, double start_ms,
                std::optional<double> duration_ms) override {
    if (!categories_ || !categories_->want(category)) return;
    if (!duration_ms) return add(make_event(category, name, "I", start_ms).set("s", "t"));
    const Json id{{"local", std::to_string(events_.size())}};
    add(make_event(category, name, "b", start_ms).set("id2", id));
    add(make_event(category, name, "e", start_ms + *duration_ms).set("id2", id));
  }

  // Present while it records.
  std::optional<Categories> categories_;
  // As JSON text, which takes far less room.
  std::vector<std::string> events_;
  bool as_stream_ = false;
  bool has_lost_events_ = false;
};

}  // namespace

std::unique_ptr<Domain> make_tracing_domain(Session& session) {
  return std::make_unique<TracingDomain>(session);
}

}  // namespace skiff::devtools
