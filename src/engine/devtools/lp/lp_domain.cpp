#include "base/strings.h"
#include "engine/devtools/lp/lp_errors.h"
#include "engine/devtools/lp/lp_pictures.h"
#include "engine/devtools/node_lookup.h"
#include "engine/devtools/value_description.h"
#include "engine/js/script_scope.h"
#include "engine/page/page.h"
#include "engine/page/snapshot_filler.h"
#include "engine/runtime/watchdog.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/settings.h"
#include "engine/web/html/window.h"
#include "observe/readers.h"

namespace skiff::devtools {
namespace {

constexpr double selector_patience_ms = 5000;
constexpr double selector_patience_while_loading_ms = 15000;

Result<bool> is_truthy(page::Page& page, const std::string& expression) {
  page::Frame& frame = page.main_frame();
  frame.mark_window_seen();
  const js::RealmScope scope(frame.window().main_realm());
  const runtime::watchdog::ClientScript watched;
  const js::ScriptScope running;
  const v8::TryCatch caught(js::isolate());
  if (const Result<js::Local> value = web::evaluate_classic_script(frame.window(), {.source = expression}))
    return (*value)->BooleanValue(js::isolate());
  if (caught.HasTerminated()) {
    js::isolate()->CancelTerminateExecution();
    return fail("the script never yielded, and was stopped");
  }
  Json thrown = describe_value(caught.Exception());
  const std::string text = thrown.take(thrown.contains("description") ? "description" : "value").string();
  return fail(text.substr(0, text.find('\n')));
}

class LpDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (observe::is_reader(method)) return read(method, command.params, command.respond);
    return dispatch(method, command,
                    {{"wait", &LpDomain::wait},
                     {"waitForSelector", &LpDomain::wait_for_selector},
                     {"getPageStatus", &LpDomain::get_page_status},
                     {"handleJavaScriptDialog", &LpDomain::prepare_dialog_answer},
                     {"configureLoading", &LpDomain::configure_loading}});
  }

 private:
  Outcome read(std::string_view method, Json params, const Responder& respond) {
    if (params["selector"].is_string() && params["backendNodeId"].integer() == 0) {
      web::Element* match = TRY(as_lp(query_through(page(), params["selector"].string())));
      if (!match)
        return lp_failure("InvalidParam", concat("no element matches ", params["selector"].string()));
      params.set("backendNodeId", page().node_ids().id_of(*match));
    }
    if (method == "dump" && is_one_of(params["format"].string(), {"png", "pdf"}))
      return dump_picture(page(), params, respond);
    std::vector<observe::Snapshot> snapshots;
    for (const observe::SnapshotRequest& request : TRY(as_lp(observe::snapshots_for(method, params))))
      snapshots.push_back(page::take_snapshot(page(), request));
    return as_lp(observe::answer(method, params, snapshots));
  }

  Outcome wait(const Command& command) {
    const Json& params = command.params;
    page::Page& waited = page();
    const double timeout_ms = std::max(0.0, params["timeout"].number());
    page::Wait wait{.timeout_ms = timeout_ms,
                    .skip_budget_ms = params["fastClock"].boolean() ? timeout_ms : 0};
    if (params["selector"].is_string()) {
      wait.condition = [&waited, selector = params["selector"].string()] {
        return query_through(waited, selector).transform([](const web::Element* match) {
          return match != nullptr;
        });
      };
    } else if (params["script"].is_string()) {
      wait.condition = [&waited, script = params["script"].string()] { return is_truthy(waited, script); };
      wait.depends_on_time = true;
    } else if (const std::optional<page::LoadState> state =
                   page::parse_load_state(params["state"].string())) {
      wait.condition = waited.waits.condition_for(*state);
      wait.is_cheap = *state <= page::LoadState::Load;
    } else {
      return lp_failure("InvalidParams", "give a selector, a script or a load state to wait for");
    }
    wait.on_end = [&waited, selector = params["selector"].string(),
                   respond = command.respond](const Result<bool>& met) {
      if (!met) return respond(lp_failure("InvalidParams", met.error().message));
      Json reply{{"met", *met}};
      if (!*met) return respond(reply.set("pending", waited.waits.describe_pending()));
      if (web::Element* match =
              selector.empty() ? nullptr : query_through(waited, selector).value_or(nullptr))
        reply.set("backendNodeId", waited.node_ids().id_of(*match));
      respond(reply);
    };
    waited.waits.add(std::move(wait));
    return replies_later();
  }

  Outcome wait_for_selector(const Command& command) {
    const std::string selector = TRY(as_lp(command.string("selector")));
    page::Page& waited = page();
    const double usual_ms =
        waited.main_frame().has_reached("load") ? selector_patience_ms : selector_patience_while_loading_ms;
    const double timeout_ms =
        command.params["timeout"].is_null() ? usual_ms : std::max(0.0, TRY(as_lp(command.number("timeout"))));
    const auto find = [&waited, selector] { return query_through(waited, selector).value_or(nullptr); };
    TRY(as_lp(query_through(waited, selector)));
    const auto reply = [=, &waited, respond = command.respond](const Result<bool>&) {
      if (web::Element* match = find())
        return respond(Json{{"backendNodeId", waited.node_ids().id_of(*match)}});
      respond(
          lp_failure("InternalError", concat("nothing matched ", selector, " within ", timeout_ms, " ms")));
    };
    waited.waits.add(
        {.condition = [find] { return find() != nullptr; }, .on_end = reply, .timeout_ms = timeout_ms});
    return replies_later();
  }

  Outcome get_page_status(const Command&) {
    const page::Frame& frame = page().main_frame();
    const std::string& url =
        frame.unreachable_url().empty() ? frame.document().url().href() : frame.unreachable_url();
    return page().status.to_json().set("url", url).set("title", frame.title());
  }

  Outcome prepare_dialog_answer(const Command& command) {
    const bool accepts = TRY(as_lp(command.boolean("accept")));
    page().prepare_dialog_answer(accepts ? std::optional(command.params["promptText"].string())
                                         : std::nullopt);
    return {};
  }

  Outcome configure_loading(const Command& command) {
    web::Settings& settings = web::settings;
    for (const auto [name, setting] :
         {std::pair("subFrame", &settings.loads_frames), std::pair("worker", &settings.loads_workers),
          std::pair("externalStylesheets", &settings.loads_stylesheets),
          std::pair("images", &settings.loads_images)})
      *setting = command.params[name].boolean(*setting);
    return {};
  }
};

}  // namespace

std::unique_ptr<Domain> make_lp_domain(Session& session) { return std::make_unique<LpDomain>(session); }

}  // namespace skiff::devtools
