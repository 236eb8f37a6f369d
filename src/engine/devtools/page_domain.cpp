#include "base/net_error.h"
#include "base/strings.h"
#include "engine/devtools/dev_tools.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/page/page.h"
#include "engine/runtime/host_link.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/window.h"
#include "engine/web/input/file_chooser.h"

namespace skiff::devtools {
namespace {

using page::Frame;

Json describe_frame(const Frame& frame) {
  const web::Document& document = frame.document();
  const url::Origin& origin = document.origin();
  Json json{{"id", frame.id()},
            {"loaderId", frame.loader_id()},
            {"url", document.url().href_without_fragment()},
            {"domainAndRegistry", ""},
            {"securityOrigin", origin.is_opaque() ? "://" : origin.serialize()},
            {"mimeType", document.content_type()},
            {"secureContextType", origin.is_potentially_trustworthy() ? "Secure" : "InsecureScheme"},
            {"crossOriginIsolatedContextType", "NotIsolated"},
            {"gatedAPIFeatures", Json::array()}};
  if (frame.parent()) json.set("parentId", frame.parent_frame()->id()).set("name", frame.name);
  if (const auto fragment = document.url().fragment()) json.set("urlFragment", concat('#', *fragment));
  if (!frame.unreachable_url().empty()) json.set("unreachableUrl", frame.unreachable_url());
  return json;
}

Json describe_tree(const Frame& frame) {
  Json children;
  for (const web::Navigable* child : frame.children())
    children.push(describe_tree(static_cast<const Frame&>(*child)));
  Json tree{{"frame", describe_frame(frame)}};
  if (!children.is_null()) tree.set("childFrames", std::move(children));
  return tree;
}

class PageDomain final : public Domain {
 public:
  using Domain::Domain;
  ~PageDomain() override {
    if (intercepts_file_chooser_) web::on_file_chooser = nullptr;
  }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &PageDomain::enable},
                     {"disable", &PageDomain::disable},
                     {"setLifecycleEventsEnabled", &PageDomain::set_lifecycle_events_enabled},
                     {"getFrameTree", &PageDomain::get_frame_tree},
                     {"navigate", &PageDomain::navigate},
                     {"reload", &PageDomain::reload},
                     {"stopLoading", &PageDomain::stop_loading},
                     {"getNavigationHistory", &PageDomain::get_navigation_history},
                     {"navigateToHistoryEntry", &PageDomain::navigate_to_history_entry},
                     {"addScriptToEvaluateOnNewDocument", &PageDomain::add_script},
                     {"removeScriptToEvaluateOnNewDocument", &PageDomain::remove_script},
                     {"createIsolatedWorld", &PageDomain::create_isolated_world},
                     {"setInterceptFileChooserDialog", &PageDomain::set_intercept_file_chooser},
                     {"handleJavaScriptDialog", &PageDomain::handle_dialog}});
  }

 private:
  struct StartupScript {
    std::string source;
    int world;
  };

  Outcome enable(const Command&) {
    is_enabled_ = true;
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    scripts_.clear();
    return {};
  }

  Outcome set_lifecycle_events_enabled(const Command& command) {
    wants_lifecycle_ = TRY(command.boolean("enabled"));
    for (const Frame* frame : page().frames())
      for (const std::string_view milestone : frame->milestones())
        emit_lifecycle(*frame, milestone == "init" ? "commit" : milestone);
    return {};
  }

  Outcome set_intercept_file_chooser(const Command& command) {
    if (std::exchange(intercepts_file_chooser_, TRY(command.boolean("enabled"))))
      web::on_file_chooser = nullptr;
    if (!intercepts_file_chooser_) return {};
    web::on_file_chooser = [this,
                            cancels = command.params["cancel"].boolean()](web::HTMLInputElement& input) {
      emit("Page.fileChooserOpened",
           {{"frameId", Frame::of(input.document())->id()},
            {"mode", input.has_attribute("multiple"_atom) ? "selectMultiple" : "selectSingle"},
            {"backendNodeId", page().node_ids().id_of(input)}});
      if (cancels) web::fire_event(input, "cancel"_atom, web::EventFlags::Bubbles);
    };
    return {};
  }

  Outcome get_frame_tree(const Command&) { return Json{{"frameTree", describe_tree(page().main_frame())}}; }

  Outcome navigate(const Command& command) {
    Frame& frame = *TRY(frame_of(command));
    std::optional<url::Url> url = url::Url::parse(TRY(command.string("url")));
    if (!url) return fail("Cannot navigate to invalid URL");
    frame.navigate_and_tell(
        nullptr,
        {.url = std::move(*url), .initiator_url = url::Url::parse(command.params["initiatorUrl"].string())},
        [respond = command.respond, id = frame.id()](const std::string& loader_id,
                                                     const Result<void>& outcome) {
          Json reply{{"frameId", id}};
          if (!loader_id.empty()) reply.set("loaderId", loader_id);
          if (!outcome) reply.set("errorText", net_error_of(outcome.error()).text).set("cause", page::describe_failure(outcome.error()));
          respond(reply);
        });
    return replies_later();
  }

  Outcome reload(const Command&) {
    page().main_frame().reload();
    return {};
  }

  Outcome stop_loading(const Command&) {
    page().main_frame().stop_loading();
    return {};
  }

  Outcome get_navigation_history(const Command&) {
    Json entries = Json::array();
    for (const auto& step : page().history.steps())
      entries.push({{"id", step.id},
                    {"url", step.url},
                    {"userTypedURL", step.url},
                    {"title", step.title},
                    {"transitionType", "link"}});
    return Json{{"currentIndex", page().history.index()}, {"entries", entries}};
  }

  Outcome navigate_to_history_entry(const Command& command) {
    const auto& steps = page().history.steps();
    const auto found =
        std::ranges::find(steps, TRY(command.integer("entryId")), &page::SessionHistory::Step::id);
    if (found == steps.end()) return fail("No entry with passed id");
    page().history.go_to(found - steps.begin());
    return {};
  }

  Outcome add_script(const Command& command) {
    const std::string& world_name = command.params["worldName"].string();
    const StartupScript script{TRY(command.string("source")),
                               world_name.empty() ? 0 : page().world_named(world_name)};
    scripts_[++last_script_id_] = script;
    if (command.params["runImmediately"].boolean())
      for (Frame* frame : js::RootedVector<Frame>(page().frames())) run(*frame, script);
    return Json{{"identifier", std::to_string(last_script_id_)}};
  }

  Outcome remove_script(const Command& command) {
    if (scripts_.erase(parse_integer(TRY(command.string("identifier"))).value_or(0)) == 0)
      return fail("Script not found");
    return {};
  }

  Outcome create_isolated_world(const Command& command) {
    TRY(command.string("frameId"));
    Frame& frame = *TRY(frame_of(command));
    return Json{{"executionContextId",
                 session_.contexts.of(frame, page().world_named(command.params["worldName"].string())).id}};
  }

  // An open dialog takes this command straight from the channel.
  Outcome handle_dialog(const Command&) { return fail(CdpError::InvalidParams, "No dialog is showing"); }

  static void run(Frame& frame, const StartupScript& script) {
    if (!frame.window().navigable()) return;
    frame.mark_window_seen();
    const js::RealmScope scope(frame.window().realm_in(script.world));
    const js::ScriptScope running;
    const v8::TryCatch caught(js::isolate());
    if (!web::evaluate_classic_script(frame.window(), {.source = script.source}))
      js::report_exception(caught);
  }

  void emit_lifecycle(const Frame& frame, std::string_view name) const {
    if (wants_lifecycle_)
      emit("Page.lifecycleEvent", {{"frameId", frame.id()},
                                   {"loaderId", frame.loader_id()},
                                   {"name", name},
                                   {"timestamp", timestamp()}});
  }

  void did_attach(Frame& frame) override {
    emit("Page.frameAttached", {{"frameId", frame.id()}, {"parentFrameId", frame.parent_frame()->id()}});
  }
  void will_detach(Frame& frame) override {
    emit("Page.frameDetached", {{"frameId", frame.id()}, {"reason", "remove"}});
  }
  void did_request_navigation(Frame& frame, const web::NavigationRequest& request) override {
    emit("Page.frameRequestedNavigation", {{"frameId", frame.id()},
                                           {"reason", request.reason},
                                           {"url", request.url.href()},
                                           {"disposition", "currentTab"}});
  }
  void did_start_loading(Frame& frame) override {
    emit("Page.frameStartedLoading", {{"frameId", frame.id()}});
  }
  void did_stop_loading(Frame& frame) override {
    emit("Page.frameStoppedLoading", {{"frameId", frame.id()}});
  }
  void did_commit(Frame& frame) override {
    emit("Page.frameNavigated", {{"frame", describe_frame(frame)}, {"type", "Navigation"}});
  }
  void did_reopen_document(Frame& frame) override {
    emit("Page.documentOpened", {{"frame", describe_frame(frame)}});
  }
  void did_navigate_within_document(Frame& frame) override {
    emit("Page.navigatedWithinDocument",
         {{"frameId", frame.id()}, {"url", frame.document().url().href()}, {"navigationType", "other"}});
  }

  void did_reach(Frame& frame, std::string_view milestone) override {
    if (!frame.parent() && milestone == "DOMContentLoaded")
      emit("Page.domContentEventFired", {{"timestamp", timestamp()}});
    if (!frame.parent() && milestone == "load") emit("Page.loadEventFired", {{"timestamp", timestamp()}});
    emit_lifecycle(frame, milestone);
  }

  void did_prepare_document(Frame& frame) override {
    for (const auto& [id, script] : scripts_) run(frame, script);
  }

  bool run_dialog(Frame& frame, const web::Dialog& dialog, std::optional<std::string>& answer) override {
    if (!is_enabled_) return false;
    emit("Page.javascriptDialogOpening", {{"url", frame.document().url().href()},
                                          {"frameId", frame.id()},
                                          {"message", dialog.message},
                                          {"type", dialog.type},
                                          {"hasBrowserHandler", false},
                                          {"defaultPrompt", dialog.default_text}});
    const Json message = Json::parse(runtime::wait_for_cdp([](std::string_view json) {
                           return is_command(json, "Page.handleJavaScriptDialog");
                         })).value_or(Json());
    const Json& params = message["params"];
    if (params["accept"].boolean())
      answer = params.contains("promptText") ? params["promptText"].string() : dialog.default_text;
    emit("Page.javascriptDialogClosed",
         {{"frameId", frame.id()}, {"result", answer.has_value()}, {"userInput", answer.value_or("")}});
    Responder{message["id"].integer(), message["sessionId"].string()}(Json());
    runtime::flush_to_host();
    return true;
  }

  std::map<int64_t, StartupScript> scripts_;
  int64_t last_script_id_ = 0;
  bool wants_lifecycle_ = false;
  bool intercepts_file_chooser_ = false;
};

}  // namespace

std::unique_ptr<Domain> make_page_domain(Session& session) { return std::make_unique<PageDomain>(session); }

}  // namespace skiff::devtools
