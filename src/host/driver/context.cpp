#include "host/driver/context.h"

#include "base/strings.h"
#include "host/io/log.h"

namespace skiff::driver {

Task<Result<std::unique_ptr<Context>>> Context::open(Launcher& launcher, Kind kind, TabOptions tab_options) {
  const std::shared_ptr<BrowserLink> link = CO_TRY(launcher.link());
  tab_options.watches_methods |= launcher.options().moves_to_chromium;
  Json created;
  if (kind == Kind::Isolated)
    created = CO_TRY(
        cdp::Session(link->client, "").call("Target.createBrowserContext", {{"disposeOnDetach", true}}));
  co_return std::make_unique<Context>(link, launcher.options(), created["browserContextId"].string(),
                                      tab_options);
}

Context::Context(std::shared_ptr<BrowserLink> link, const browser::Options& options, std::string id,
                 TabOptions tab_options)
    : link_(std::move(link)),
      options_(options),
      id_(std::move(id)),
      tab_options_(std::move(tab_options)),
      browser_(link_->client, "", std::bind_front(&Context::on_event, this)) {}

Context::~Context() {
  for (const auto& [number, tab] : tabs_) browser_.call("Target.closeTarget", {{"targetId", tab->target()}});
  if (!id_.empty()) browser_.call("Target.disposeBrowserContext", scoped({}));
}

Json Context::scoped(Json params) const {
  if (!id_.empty()) params.set("browserContextId", id_);
  return params;
}

Tab* Context::find_tab(const std::string& target) const {
  for (const auto& [number, tab] : tabs_)
    if (tab->target() == target) return tab.get();
  return nullptr;
}

int64_t Context::number_of(const Tab& tab) const {
  for (const auto& [number, each] : tabs_)
    if (each.get() == &tab) return number;
  return 0;
}

Tab* Context::tab_numbered(int64_t number) const {
  const auto found = tabs_.find(number);
  return found == tabs_.end() || found->second->is_closed() ? nullptr : found->second.get();
}

void Context::on_event(std::string_view method, const Json& params) {
  if (method == "Target.targetCreated") {
    const Json& info = params["targetInfo"];
    if (info["type"].string() == "page" && find_tab(info["openerId"].string()))
      popups_.push_back(info["targetId"].string());
  } else if (method == "Target.targetDestroyed") {
    std::erase(popups_, params["targetId"].string());
    if (Tab* tab = find_tab(params["targetId"].string())) tab->mark_closed();
  } else if (method == "Browser.downloadWillBegin") {
    downloads_.on_begin(params, find_tab(params["frameId"].string()) != nullptr);
  } else if (method == "Browser.downloadProgress") {
    downloads_.on_progress(params);
  }
}

Task<Result<Tab*>> Context::attach(std::string target) {
  const Json attached =
      CO_TRY(browser_.call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}));
  auto tab =
      std::make_unique<Tab>(link_->client, target, attached["sessionId"].string(), tab_options_, origins_);
  // The light engine is born with its viewport.
  if (options_.engine == browser::Engine::Chromium && !options_.headful && options_.cdp_endpoint.empty())
    tab->send("Emulation.setDeviceMetricsOverride", {{"width", options_.viewport_width},
                                                     {"height", options_.viewport_height},
                                                     {"deviceScaleFactor", 1},
                                                     {"mobile", false}});
  co_return tabs_.emplace(++last_tab_, std::move(tab)).first->second.get();
}

Task<Result<Tab*>> Context::open_tab() {
  const Json created = CO_TRY(browser_.call("Target.createTarget", scoped({{"url", "about:blank"}})));
  co_return co_await attach(created["targetId"].string());
}

// Chromium drops its own profile's session cookies when the last window closes, so a blank one stays.
void Context::keep_spare_window() {
  const bool is_own_profile =
      options_.engine == browser::Engine::Chromium && options_.cdp_endpoint.empty() && id_.empty();
  if (is_own_profile && !std::exchange(has_spare_window_, true))
    browser_.call("Target.createTarget", {{"url", "about:blank"}, {"background", true}});
}

void Context::close_tab(Tab& tab) {
  if (tabs_.size() == 1) keep_spare_window();
  browser_.call("Target.closeTarget", {{"targetId", tab.target()}});
  std::erase_if(tabs_, [&tab](const auto& entry) { return entry.second.get() == &tab; });
}

void Context::drop_closed_tabs() {
  std::erase_if(tabs_, [](const auto& entry) { return entry.second->is_closed(); });
}

Task<Tab*> Context::adopt_popups() {
  Tab* newest = nullptr;
  for (const std::string& target : std::exchange(popups_, {})) {
    const Result<Tab*> tab = co_await attach(target);
    if (!tab) continue;
    newest = *tab;
    newest->assume_page();
  }
  co_return newest;
}

Task<Result<std::vector<net::Cookie>>> Context::cookies() {
  const Json found = CO_TRY(browser_.call("Storage.getCookies", scoped({})));
  std::vector<net::Cookie> cookies;
  for (const Json& item : found["cookies"].items())
    if (auto cookie = store::cookie_from_json(item)) cookies.push_back(std::move(*cookie));
  co_return cookies;
}

Task<Result<store::State>> Context::save_state() {
  store::State state;
  state.cookies = CO_TRY(cookies());
  // A popup's first document came before its tab was listening.
  for (const auto& [number, tab] : tabs_)
    if (const auto url = url::Url::parse(tab->url()); url && url->is_http())
      origins_.insert(url->origin().serialize());
  const Json wanted = scoped({{"origins", Json::Array(origins_.begin(), origins_.end())}});
  const Json found = CO_TRY(browser_.call("LP.getLocalStorage", wanted));
  state.local_storage = CO_UNWRAP(store::local_storage_from_json(found["origins"]));
  co_return state;
}

Task<Result<size_t>> Context::load_state(const store::State& state) {
  // One at a time, because Chromium refuses a whole list for one cookie that it dislikes.
  std::vector<io::Promise<Result<Json>>> replies;
  replies.reserve(state.cookies.size());
  for (const net::Cookie& cookie : state.cookies)
    replies.push_back(
        browser_.call("Storage.setCookies", scoped({{"cookies", store::cookies_to_json({cookie})}})));
  size_t refused = 0;
  for (size_t i = 0; i < replies.size(); ++i) {
    const Result<Json> set = co_await replies[i];
    if (set) continue;
    ++refused;
    log::warn("cookies", concat("the browser refused ", state.cookies[i].name, ": ", set.error().message));
  }
  if (state.local_storage.empty()) co_return refused;
  for (const auto& [origin, area] : state.local_storage) origins_.insert(origin);
  // Chromium's storage is written in a tab that then closes.
  if (tabs_.empty()) keep_spare_window();
  CO_TRY(browser_.call("LP.setLocalStorage",
                       scoped({{"origins", store::local_storage_to_json(state.local_storage)}})));
  co_return refused;
}

Task<Result<void>> Context::save_downloads_in(std::string folder) {
  downloads_.stage_in(folder);
  const Json behavior{{"behavior", "allowAndName"}, {"downloadPath", folder}, {"eventsEnabled", true}};
  CO_TRY(browser_.call("Browser.setDownloadBehavior", scoped(behavior)));
  co_return {};
}

}  // namespace skiff::driver
