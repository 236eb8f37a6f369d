// https://chromedevtools.github.io/devtools-protocol/tot/Target/, and other domains' methods that concern a
// target as a whole.
#include "base/strings.h"
#include "host/browser/light/light_browser.h"

namespace skiff::browser {

std::span<const LightBrowser::Method> LightBrowser::target_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"Target.createBrowserContext", &LightBrowser::create_context},
      {"Target.getBrowserContexts", &LightBrowser::get_contexts},
      {"Target.disposeBrowserContext", &LightBrowser::dispose_context},
      {"Target.createTarget", &LightBrowser::create_target},
      {"Target.closeTarget", &LightBrowser::close_target},
      {"Target.activateTarget", &LightBrowser::activate_target},
      {"Target.getTargets", &LightBrowser::get_targets},
      {"Target.getTargetInfo", &LightBrowser::get_target_info},
      {"Target.setDiscoverTargets", &LightBrowser::set_discover_targets},
      {"Target.setAutoAttach", &LightBrowser::set_auto_attach},
      {"Target.attachToTarget", &LightBrowser::attach_to_target},
      {"Target.attachToBrowserTarget", &LightBrowser::attach_to_browser_target},
      {"Target.detachFromTarget", &LightBrowser::detach_from_target},
      {"Runtime.runIfWaitingForDebugger", &LightBrowser::run_if_waiting},
      {"Page.close", &LightBrowser::close_page, true},
      {"Page.bringToFront", &LightBrowser::activate_target, true},
      {"Inspector.enable", &LightBrowser::accept, true},
      {"Inspector.disable", &LightBrowser::accept, true},
  });
  return methods;
}

Result<Json> LightBrowser::create_context(const Command& command) {
  if (!command.params["proxyServer"].string().empty())
    return fail("A context cannot have a proxy of its own");
  const std::string id = add_context()->id;
  if (command.params["disposeOnDetach"].boolean()) command.session.contexts_to_dispose.insert(id);
  return Json{{"browserContextId", id}};
}

Result<Json> LightBrowser::get_contexts(const Command& command) {
  Json ids = Json::array();
  for (const auto& [id, context] : contexts_)
    if (context != default_context_) ids.push(id);
  return Json{{"browserContextIds", std::move(ids)}, {"defaultBrowserContextId", default_context_->id}};
}

Result<Json> LightBrowser::dispose_context(const Command& command) {
  const std::string id = TRY(context_of(command, {{}, "Failed to find context with id "}))->id;
  if (id == default_context_->id) return fail("The default browser context cannot be disposed");
  // A session in that context would not live to get its reply.
  if (command.session.target.tab)
    command.after_reply = [this, id] { dispose(id); };
  else
    dispose(id);
  return Json::object();
}

Result<Json> LightBrowser::create_target(const Command& command) {
  const Json& params = command.params;
  for (const char* side : {"width", "height"})
    if (params[side].integer() < 0) return fail(cdp::bad_params, concat("Invalid ", side));
  const std::shared_ptr<Context> context =
      params.contains("browserContextId")
          ? TRY(context_of(command, {{}, "Failed to find browser context with id "}))
          : default_context_;
  LightTab& tab = *TRY(add_tab(context, /*opener_id=*/{}));
  if (params["background"].boolean()) tab.window.activated = 0;
  tab.resize(params["width"].integer(), params["height"].integer());
  const Json created{{"targetId", params["forTab"].boolean() ? tab.window.tab_target : tab.id()}};
  const std::optional<url::Url> url = url::Url::parse(params["url"].string());
  const bool navigates = url && url->href() != "about:blank";
  if (navigates) tab.expect_first_page(url->href());
  publish(tab);
  if (navigates) tab.open(url->href());
  return created;
}

Result<Json> LightBrowser::close_target(const Command& command) {
  const LightTab* tab = TRY(target_of(command)).tab;
  if (!tab) return fail(cdp::bad_params, "Specified target doesn't support closing");
  command.after_reply = [this, id = tab->id()] { close(id); };
  return Json{{"success", true}};
}

// Every page is visible and has the focus, so being in front decides only the order of listings.
Result<Json> LightBrowser::activate_target(const Command& command) {
  if (LightTab* tab = TRY(target_of(command)).tab) tab->window.activated = ++last_window_event_;
  return Json::object();
}

Result<Json> LightBrowser::get_targets(const Command& command) {
  const TargetFilter filter = command.params.contains("filter")
                                  ? TargetFilter(command.params["filter"])
                                  : command.session.discovery.value_or(TargetFilter({}));
  std::vector<Target> listed = targets();
  std::erase_if(listed, [&](const Target& each) { return !each.tab || !filter.allows(each.type()); });
  std::ranges::stable_sort(listed, std::greater(),
                           [](const Target& each) { return each.tab->window.activated; });
  Json infos = Json::array();
  for (const Target& target : listed) infos.push(describe(target));
  return Json{{"targetInfos", std::move(infos)}};
}

Result<Json> LightBrowser::get_target_info(const Command& command) {
  return Json{{"targetInfo", describe(TRY(target_of(command)))}};
}

Result<Json> LightBrowser::set_discover_targets(const Command& command) {
  const bool discovers = command.params["discover"].boolean();
  if (!discovers && !command.params["filter"].items().empty())
    return fail(cdp::bad_params, "Filter should not be present with `discover` is off");
  const std::optional<TargetFilter> before = std::exchange(command.session.discovery, std::nullopt);
  if (!discovers) return Json::object();
  const TargetFilter& filter = command.session.discovery.emplace(command.params["filter"]);
  for (const Target& target : targets())
    if (filter.allows(target.type()) && !(before && before->allows(target.type())))
      command.session.emit("Target.targetCreated", {{"targetInfo", describe(target)}});
  return Json::object();
}

Result<Json> LightBrowser::set_auto_attach(const Command& command) {
  Session& session = command.session;
  const Json& params = command.params;
  const TargetFilter filter(params["filter"]);
  const bool attaches = params["autoAttach"].boolean();
  if (!session.target.tab && !params["flatten"].boolean())
    return fail(cdp::bad_params, "Only flatten protocol is supported with browser level auto-attach");
  if (!attaches && !params["filter"].items().empty())
    return fail(cdp::bad_params, "Target filter should be empty when disabling auto-attach");
  if (attaches && !session.target.tab && filter.allows("tab") && filter.allows("page"))
    return fail(
        cdp::bad_params,
        R"(Filter should not simultaneously allow "tab" and "page", page targets are attached via tab targets)");

  if (!attaches) {
    session.auto_attach.reset();
    for (const std::string& id : sessions_where(
             [&](const Session& each) { return each.is_auto_attached && each.parent == session.id; }))
      detach(id);
    return Json::object();
  }
  session.auto_attach.emplace(filter, params["waitForDebuggerOnStart"].boolean());
  // A page has no targets below it: its frames and workers are part of it.
  if (session.target.kind == Kind::Tab)
    auto_attach(session, {Kind::Page, session.target.tab}, session.target.tab->is_held());
  if (session.target.kind == Kind::Browser)
    for (const Target& target : targets())
      if (target.tab) auto_attach(session, target, /*is_new=*/false);
  return Json::object();
}

Result<Json> LightBrowser::attach_to_target(const Command& command) {
  const Target target = TRY(target_of(command));
  if (!command.params["flatten"].boolean())
    return fail("Only flat sessions are supported: pass flatten: true");
  return Json{{"sessionId", attach(command.session, target, /*is_automatic=*/false, /*holds=*/false)}};
}

Result<Json> LightBrowser::attach_to_browser_target(const Command& command) {
  return Json{{"sessionId", attach(command.session, {}, /*is_automatic=*/false, /*holds=*/false)}};
}

Result<Json> LightBrowser::detach_from_target(const Command& command) {
  const Json* id = command.params.find("sessionId");
  const Json* target = command.params.find("targetId");
  if (!id && !target) return fail(cdp::bad_params, "Session id must be specified");
  const std::vector<std::string> found = sessions_where([&](const Session& each) {
    return each.parent == command.session.id &&
           (id ? each.id == id->string() : id_of(each.target) == target->string());
  });
  if (found.empty())
    return fail(cdp::bad_params, id ? "No session with given id" : "No session for given target id");
  if (found.size() > 1) return fail("Multiple sessions attached, specify id.");
  detach(found.front());
  return Json::object();
}

Result<Json> LightBrowser::run_if_waiting(const Command& command) {
  if (LightTab* tab = command.session.target.tab) tab->release(command.session.id);
  return Json::object();
}

Result<Json> LightBrowser::close_page(const Command& command) {
  LightTab& tab = *command.session.target.tab;
  if (!tab.ask_page_to_close()) command.after_reply = [this, id = tab.id()] { close(id); };
  return Json::object();
}

// As in Chromium, a page's sessions hear of its crash whether or not they have enabled Inspector.
Result<Json> LightBrowser::accept(const Command& command) { return Json::object(); }

}  // namespace skiff::browser
