#include <cmath>

#include "base/strings.h"
#include "engine/devtools/network/domains.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/web/html/slow_handlers.h"

namespace skiff::devtools {
namespace {

class LogDomain final : public Domain {
 public:
  using Domain::Domain;
  ~LogDomain() override { stop_listening(); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &LogDomain::enable},
                     {"disable", &LogDomain::disable},
                     {"clear", &LogDomain::clear},
                     {"startViolationsReport", &LogDomain::start_violations},
                     {"stopViolationsReport", &LogDomain::stop_violations}});
  }

 private:
  Outcome enable(const Command&) {
    if (std::exchange(is_enabled_, true)) return {};
    for (const page::Problem& problem : page().problems.all()) show(problem);
    page().problems.listeners[this] = [this](const page::Problem& problem) { show(problem); };
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    stop_listening();
    return {};
  }

  Outcome clear(const Command&) {
    page().problems.clear();
    return {};
  }

  // Of the kinds of violation, the engine measures slow callbacks.
  Outcome start_violations(const Command& command) {
    if (!is_enabled_) return fail("Log is not enabled");
    std::map<bool, double> thresholds_ms;
    for (const Json& setting : command.params["config"].items())
      if (is_one_of(setting["name"].string(), {"handler", "recurringHandler"}))
        thresholds_ms[setting["name"].string() == "recurringHandler"] = setting["threshold"].number();
    web::HandlerTimer::listeners()[this] = [this, thresholds_ms](const web::FinishedHandler& handler) {
      const auto threshold = thresholds_ms.find(handler.is_recurring);
      const page::Frame* frame = page::Frame::of(handler.document);
      if (threshold == thresholds_ms.end() || threshold->second <= 0 ||
          handler.duration_ms < threshold->second || !frame || &frame->page() != &page())
        return;
      add_entry(
          {{"source", "violation"},
           {"level", "verbose"},
           {"text", concat('\'', handler.name, "' handler took ", std::lround(handler.duration_ms), "ms")},
           {"timestamp", runtime::page_wall_time_ms()}});
    };
    return {};
  }

  Outcome stop_violations(const Command&) {
    web::HandlerTimer::listeners().erase(this);
    return {};
  }

  void stop_listening() {
    page().problems.listeners.erase(this);
    web::HandlerTimer::listeners().erase(this);
  }

  void show(const page::Problem& problem) const {
    Json entry{{"source", problem.source},
               {"level", "error"},
               {"text", problem.text},
               {"timestamp", problem.wall_time_ms},
               {"url", problem.url}};
    if (!problem.request_id.empty()) entry.set("networkRequestId", problem.request_id);
    if (problem.error && problem.error->kind == FetchError::Cors) entry.set("category", "cors");
    add_entry(std::move(entry));
  }

  void add_entry(Json entry) const { emit("Log.entryAdded", Json::object().set("entry", std::move(entry))); }
};

}  // namespace

std::unique_ptr<Domain> make_log_domain(Session& session) { return std::make_unique<LogDomain>(session); }

}  // namespace skiff::devtools
