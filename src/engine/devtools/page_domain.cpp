// The Page domain's events, and its scripts, worlds and dialogs.
#include "base/strings.h"
#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/frame_description.h"
#include "engine/devtools/page_resources.h"
#include "engine/devtools/session.h"
#include "engine/js/script_scope.h"
#include "engine/page/page.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/element.h"
#include "engine/web/html/scripting/compiled_script.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

using page::Frame;

// The window's place and size as asked for, then the bars that it has. Naming any feature hides the other
// bars.
Json describe_window_features(std::string_view features) {
  std::map<std::string, std::string> given;
  const std::string text = to_ascii_lower(features);
  for (const std::string_view feature : split(text, ',')) {
    const size_t equals = std::min(feature.find('='), feature.size());
    const std::string_view value = equals < feature.size() ? trim(feature.substr(equals + 1)) : "yes";
    if (!trim(feature).empty()) given[std::string(trim(feature.substr(0, equals)))] = value;
  }
  const auto is_on = [&given](const char* name) {
    return given.contains(name) && !is_one_of(given[name], {"no", "0", "false"});
  };
  const bool has_no_opener = is_on("noopener") || is_on("noreferrer");
  for (const char* name : {"noopener", "noreferrer"}) given.erase(name);
  Json list = Json::array();
  for (const char* name : {"left", "top", "width", "height"})
    if (given.contains(name)) list.push(concat(name, '=', std::strtol(given[name].c_str(), nullptr, 10)));
  for (const char* name : {"menubar", "toolbar", "status", "scrollbars"})
    if (given.empty() || is_on(name)) list.push(name);
  if (!given.contains("resizable") || is_on("resizable")) list.push("resizable");
  return has_no_opener ? list.push("noopener") : list;
}

class PageDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (is_one_of(method, {"getResourceContent", "searchInResource"}) && !is_enabled_)
      return fail("Agent is not enabled.");
    if (method == "getResourceTree") return get_resource_tree(page());
    if (method == "getResourceContent") return get_resource_content(page(), command);
    if (method == "searchInResource") return search_in_resource(page(), command);
    if (method == "getAppManifest") return get_app_manifest(page(), command);
    return dispatch(method, command,
                    {{"enable", &PageDomain::enable},
                     {"disable", &PageDomain::disable},
                     {"setLifecycleEventsEnabled", &PageDomain::set_lifecycle_events_enabled},
                     {"getFrameTree", &PageDomain::get_frame_tree},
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
  enum class FileChoosers : uint8_t { Ignore, Report, ReportAndCancel };

  Outcome enable(const Command& command) {
    is_enabled_ = true;
    if (command.params["enableFileChooserOpenedEvent"].boolean()) file_choosers_ = FileChoosers::Report;
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = wants_lifecycle_ = false;
    file_choosers_ = FileChoosers::Ignore;
    scripts_.clear();
    return {};
  }

  Outcome set_lifecycle_events_enabled(const Command& command) {
    wants_lifecycle_ = TRY(command.boolean("enabled"));
    for (const Frame* frame : page().frames()) {
      for (const std::string_view milestone : frame->milestones())
        emit_lifecycle(*frame, milestone == "init" ? "commit" : milestone);
      // As in Chromium, a quiet spell that has only begun counts here. So the replay seldom ends with `load`,
      // which a client that starts listening on the reply could take for the next one.
      for (const auto& [milestone, allowed] :
           {std::pair("networkAlmostIdle", page::NetworkActivity::almost_idle_requests),
            std::pair("networkIdle", size_t{0})})
        if (frame->has_reached("DOMContentLoaded") && !frame->has_reached(milestone) &&
            page().network.quiet_since(allowed))
          emit_lifecycle(*frame, milestone);
    }
    return {};
  }

  Outcome set_intercept_file_chooser(const Command& command) {
    file_choosers_ =
        command.params["cancel"].boolean() ? FileChoosers::ReportAndCancel : FileChoosers::Report;
    if (!TRY(command.boolean("enabled"))) file_choosers_ = FileChoosers::Ignore;
    return {};
  }

  Outcome get_frame_tree(const Command&) {
    return Json{{"frameTree", describe_frame_tree(page().main_frame())}};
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
    Frame* frame = page().find_frame(TRY(command.string("frameId")));
    if (!frame) return fail(CdpError::BadValue, "No frame for given id found");
    const int world = page().world_named(command.params["worldName"].string());
    return Json{{"executionContextId", session_.contexts.of(*frame, world).id}};
  }

  Outcome handle_dialog(const Command& command) {
    if (!page().open_dialog()) return fail(CdpError::BadValue, "No dialog is showing");
    page().close_dialog(TRY(command.boolean("accept")) ? std::optional(command.params["promptText"].string())
                                                       : std::nullopt);
    return {};
  }

  static void run(Frame& frame, const StartupScript& script) {
    if (!frame.window().navigable()) return;
    frame.mark_window_seen();
    frame.announce_initial_realm();
    const js::RealmScope scope(frame.window().realm_in(script.world));
    const js::ScriptScope running;
    const web::csp::ClientScriptScope unrestricted;
    const v8::TryCatch caught(js::isolate());
    const auto compiled = web::compile_script(script.source, v8::ScriptOrigin(js::to_js("")));
    if (!compiled || (*compiled)->Run(js::current_context()).IsEmpty()) js::report_exception(caught);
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
  void will_detach_subtree(Frame& frame) override {
    emit("Page.frameSubtreeWillBeDetached", {{"frameId", frame.id()}});
  }
  void will_detach(Frame& frame) override {
    if (!is_replacing_page_) emit("Page.frameDetached", {{"frameId", frame.id()}, {"reason", "remove"}});
  }
  void will_open_window(const web::NavigationRequest& request, std::string_view features) override {
    emit("Page.windowOpen", {{"url", request.url.href()},
                             {"windowName", request.target},
                             {"windowFeatures", describe_window_features(features)},
                             {"userGesture", web::has_user_activation()}});
  }
  void did_request_navigation(Frame& frame, const web::NavigationRequest& request) override {
    emit("Page.frameRequestedNavigation", {{"frameId", frame.id()},
                                           {"reason", request.reason},
                                           {"url", request.url.href()},
                                           {"disposition", "currentTab"}});
  }
  void did_start_navigating(Frame& frame, const url::Url& url, const std::string& loader_id,
                            std::string_view kind) override {
    emit("Page.frameStartedNavigating",
         {{"frameId", frame.id()}, {"url", url.href()}, {"loaderId", loader_id}, {"navigationType", kind}});
  }
  void did_start_loading(Frame& frame) override {
    emit("Page.frameStartedLoading", {{"frameId", frame.id()}});
  }
  void did_stop_loading(Frame& frame) override {
    emit("Page.frameStoppedLoading", {{"frameId", frame.id()}});
  }
  void will_commit(Frame& frame) override { is_replacing_page_ = !frame.parent(); }
  void did_commit(Frame& frame) override {
    is_replacing_page_ = false;
    emit("Page.frameNavigated", {{"frame", describe_frame(frame)}, {"type", "Navigation"}});
  }
  void did_reopen_document(Frame& frame) override {
    emit("Page.documentOpened", {{"frame", describe_frame(frame)}});
  }
  void did_navigate_within_document(Frame& frame, bool by_history_api) override {
    emit("Page.navigatedWithinDocument", {{"frameId", frame.id()},
                                          {"url", frame.document().url().href()},
                                          {"navigationType", by_history_api ? "historyApi" : "fragment"}});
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

  void did_change_device(const web::Device& before) override {
    const web::Device& now = web::or_default(page().emulation.device());
    if (now.width != before.width || now.height != before.height || now.is_mobile != before.is_mobile)
      emit("Page.frameResized");
  }

  void did_open_dialog(page::OpenDialog& dialog) override {
    if (is_enabled_) dialog.sessions.insert(session_.id);
    emit("Page.javascriptDialogOpening",
         {{"url", dialog.frame.document().url().href()},
          {"frameId", dialog.frame.id()},
          {"message", dialog.details.message},
          {"type", dialog.details.type},
          // Else a client built on the DevTools front end dismisses it at once.
          {"hasBrowserHandler", true},
          {"defaultPrompt", dialog.details.default_text}});
  }

  void did_close_dialog(const page::OpenDialog& dialog) override {
    emit("Page.javascriptDialogClosed", {{"frameId", dialog.frame.id()},
                                         {"result", dialog.answer.has_value()},
                                         {"userInput", dialog.answer.value_or("")}});
  }

  void did_open_file_chooser(web::Element& input) override {
    const Frame* frame = Frame::of(input.document());
    if (file_choosers_ == FileChoosers::Ignore || !frame) return;
    emit("Page.fileChooserOpened",
         {{"frameId", frame->id()},
          {"mode", input.has_attribute("multiple"_atom) ? "selectMultiple" : "selectSingle"},
          {"backendNodeId", page().node_ids().id_of(input)}});
    if (file_choosers_ == FileChoosers::ReportAndCancel)
      web::fire_event(input, "cancel"_atom, web::EventFlags::Bubbles);
  }

  std::map<int64_t, StartupScript> scripts_;
  int64_t last_script_id_ = 0;
  FileChoosers file_choosers_ = FileChoosers::Ignore;
  bool wants_lifecycle_ = false;
  // The main frame's navigation stands for the end of every frame below it.
  bool is_replacing_page_ = false;
};

}  // namespace

std::unique_ptr<Domain> make_page_domain(Session& session) { return std::make_unique<PageDomain>(session); }

}  // namespace skiff::devtools
