#include "base/version.h"
#include "host/browser/light/light_browser.h"

// The browser-level CDP methods. https://chromedevtools.github.io/devtools-protocol/
namespace skiff::browser {

LightBrowser::Handler LightBrowser::find_handler(std::string_view method) {
  static constexpr auto handlers = std::to_array<std::pair<std::string_view, Handler>>({
      {"Browser.getVersion", &LightBrowser::get_version},
      {"Browser.setDownloadBehavior", &LightBrowser::set_download_behavior},
      {"Target.createBrowserContext", &LightBrowser::create_context},
      {"Target.disposeBrowserContext", &LightBrowser::dispose_context},
      {"Target.createTarget", &LightBrowser::create_target},
      {"Target.closeTarget", &LightBrowser::close_target},
      {"Target.getTargets", &LightBrowser::get_targets},
      {"Target.getTargetInfo", &LightBrowser::get_target_info},
      {"Target.setDiscoverTargets", &LightBrowser::set_discover_targets},
      {"Target.attachToTarget", &LightBrowser::attach_to_target},
      {"Target.detachFromTarget", &LightBrowser::detach_from_target},
      {"Storage.getCookies", &LightBrowser::get_cookies},
      {"Storage.setCookies", &LightBrowser::set_cookies},
      {"Storage.clearCookies", &LightBrowser::clear_cookies},
      {"LP.getLocalStorage", &LightBrowser::get_local_storage},
      {"LP.setLocalStorage", &LightBrowser::set_local_storage},
  });
  for (const auto& [name, handler] : handlers)
    if (name == method) return handler;
  return nullptr;
}

Result<Json> LightBrowser::get_version(const Command& command) {
  return Json{{"protocolVersion", "1.3"},
              {"product", product()},
              {"revision", version()},
              {"userAgent", network_.options().user_agent},
              {"jsVersion", "14.6"}};
}

Result<Json> LightBrowser::set_download_behavior(const Command& command) {
  const std::string& behavior = command.params["behavior"].string();
  const std::string folder = behavior == "allowAndName" ? command.params["downloadPath"].string() : "";
  if (folder.empty() && behavior != "deny" && behavior != "default")
    return fail(cdp::bad_params, "The behavior must be deny, default, or allowAndName with a downloadPath");
  if (command.params["eventsEnabled"].boolean()) watching_downloads_.insert(&command.client);
  TRY(context_of(command))->downloads.save_in(folder, [this](std::string_view method, const Json& params) {
    for (const Client* client : watching_downloads_) client->deliver(cdp::event(method, params, {}));
  });
  return Json::object();
}

Result<Json> LightBrowser::create_context(const Command& command) {
  if (command.params.contains("proxyServer")) return fail("A context cannot have a proxy of its own");
  const auto context = std::make_shared<Context>(io::random_hex(16));
  contexts_.emplace(context->id, context);
  return Json{{"browserContextId", context->id}};
}

Result<Json> LightBrowser::dispose_context(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  if (context == default_context_) return fail("The default browser context cannot be disposed");
  std::vector<LightTab*> inside;
  for (const auto& [id, tab] : tabs_)
    if (&tab->context() == context.get()) inside.push_back(tab.get());
  for (LightTab* tab : inside) close(*tab);
  contexts_.erase(context->id);
  return Json::object();
}

Result<Json> LightBrowser::create_target(const Command& command) {
  LightTab& tab = *TRY(add_tab(TRY(context_of(command)), /*opener_id=*/{}));
  const std::string& url = command.params["url"].string();
  if (!url.empty() && url != "about:blank") tab.open(url);
  return Json{{"targetId", tab.id()}};
}

Result<Json> LightBrowser::close_target(const Command& command) {
  close(*TRY(target_of(command)));
  return Json{{"success", true}};
}

Result<Json> LightBrowser::get_targets(const Command& command) {
  Json infos = Json::array();
  for (const auto& [id, tab] : tabs_) infos.push(tab->target_info());
  return Json{{"targetInfos", std::move(infos)}};
}

Result<Json> LightBrowser::get_target_info(const Command& command) {
  return Json{{"targetInfo", TRY(target_of(command))->target_info()}};
}

Result<Json> LightBrowser::set_discover_targets(const Command& command) {
  if (!command.params["discover"].boolean())
    discovering_.erase(&command.client);
  else if (discovering_.insert(&command.client).second)
    for (const auto& [id, tab] : tabs_)
      command.client.deliver(cdp::event("Target.targetCreated", {{"targetInfo", tab->target_info()}}, {}));
  return Json::object();
}

Result<Json> LightBrowser::attach_to_target(const Command& command) {
  if (!command.params["flatten"].boolean()) return fail("Only flat sessions are supported");
  LightTab* tab = TRY(target_of(command));
  const std::string id = io::random_hex(16);
  Client* client = &command.client;
  sessions_.emplace(id, Session{client, tab});
  tab->attach(id, [client](std::string_view message) { client->deliver(message); });
  const Json attached{{"sessionId", id}, {"targetInfo", tab->target_info()}, {"waitingForDebugger", false}};
  client->deliver(cdp::event("Target.attachedToTarget", attached, {}));
  return Json{{"sessionId", id}};
}

Result<Json> LightBrowser::detach_from_target(const Command& command) {
  const std::string& id = command.params["sessionId"].string();
  const auto session = sessions_.find(id);
  if (session == sessions_.end() || session->second.client != &command.client)
    return fail(cdp::bad_params, "No session with given id");
  detach(id);
  return Json::object();
}

Result<Json> LightBrowser::get_cookies(const Command& command) {
  return Json{{"cookies", store::cookies_to_json(TRY(context_of(command))->cookies.all())}};
}

Result<Json> LightBrowser::set_cookies(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  std::vector<net::Cookie> cookies = TRY(store::cookies_from_json(command.params["cookies"]));
  for (net::Cookie& cookie : cookies) context->cookies.put(std::move(cookie));
  return Json::object();
}

Result<Json> LightBrowser::clear_cookies(const Command& command) {
  TRY(context_of(command))->cookies.clear();
  return Json::object();
}

Result<Json> LightBrowser::get_local_storage(const Command& command) {
  return Json{{"origins", store::local_storage_to_json(TRY(context_of(command))->local_storage)}};
}

Result<Json> LightBrowser::set_local_storage(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  store::LocalStorage given = TRY(store::local_storage_from_json(command.params["origins"]));
  for (auto& [origin, area] : given) {
    context->local_storage[origin] = std::move(area);
    for (WebStorageService* user : context->storage_users) user->invalidate(origin);
  }
  return Json::object();
}

}  // namespace skiff::browser
