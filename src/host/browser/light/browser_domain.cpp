// https://chromedevtools.github.io/devtools-protocol/tot/Browser/
#include "base/strings.h"
#include "base/version.h"
#include "host/browser/light/light_browser.h"
#include "host/io/files.h"

namespace skiff::browser {
namespace {

Json describe_bounds(const Window& window) {
  return {{"left", window.left},
          {"top", window.top},
          {"width", window.width},
          {"height", window.height},
          {"windowState", window.state}};
}

// Empty stands for every origin.
Result<std::string> origin_of(const Json& params) {
  if (!params.contains("origin")) return {};
  const std::optional<url::Url> url = url::Url::parse(params["origin"].string());
  if (!url || url->origin().is_opaque())
    return fail(cdp::bad_params, "Permission can't be granted to opaque origins.");
  return url->origin().serialize();
}

}  // namespace

std::span<const LightBrowser::Method> LightBrowser::browser_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"Browser.getVersion", &LightBrowser::get_version},
      {"Browser.getBrowserCommandLine", &LightBrowser::get_command_line},
      {"Browser.getWindowForTarget", &LightBrowser::get_window_for_target},
      {"Browser.getWindowBounds", &LightBrowser::get_window_bounds},
      {"Browser.setWindowBounds", &LightBrowser::set_window_bounds},
      {"Browser.setContentsSize", &LightBrowser::set_contents_size},
      {"Browser.setDownloadBehavior", &LightBrowser::set_download_behavior},
      {"Browser.cancelDownload", &LightBrowser::cancel_download},
      {"Browser.grantPermissions", &LightBrowser::grant_permissions},
      {"Browser.setPermission", &LightBrowser::set_permission},
      {"Browser.resetPermissions", &LightBrowser::reset_permissions},
      {"LP.version", &LightBrowser::get_skiff_version},
      {"Page.setDownloadBehavior", &LightBrowser::set_download_behavior, true},
      {"Schema.getDomains", &LightBrowser::get_domains, true},
  });
  return methods;
}

Result<Json> LightBrowser::get_version(const Command& command) {
  return Json{{"protocolVersion", "1.3"},
              {"product", product()},
              {"revision", version()},
              {"userAgent", network_.options().user_agent},
              {"jsVersion", "14.6"}};
}

Result<Json> LightBrowser::get_skiff_version(const Command& command) { return Json{{"version", version()}}; }

// Without the flags' values, among which are tokens and passwords.
Result<Json> LightBrowser::get_command_line(const Command& command) {
  const std::string line = TRY(io::read_file("/proc/self/cmdline"));
  Json arguments = Json::array();
  for (const std::string_view word : split(line, '\0'))
    if (arguments.items().empty() || word.starts_with("--")) arguments.push(word.substr(0, word.find('=')));
  return Json{{"arguments", std::move(arguments)}};
}

Result<Json> LightBrowser::get_domains(const Command& command) {
  Json domains = Json::array();
  for (const char* name :
       {"Accessibility", "Audits",   "Browser",   "CSS",      "DOM",          "DOMDebugger", "DOMSnapshot",
        "DOMStorage",    "Debugger", "Emulation", "Fetch",    "HeapProfiler", "IO",          "Input",
        "Inspector",     "LP",       "Log",       "Network",  "Overlay",      "Page",        "Performance",
        "Profiler",      "Runtime",  "Schema",    "Security", "Storage",      "Target",      "Tracing",
        "WebMCP"})
    domains.push({{"name", name}, {"version", "1.2"}});
  return Json{{"domains", std::move(domains)}};
}

Result<LightTab*> LightBrowser::window_of(const Command& command) const {
  for (const auto& [id, tab] : tabs_)
    if (tab->window.id == command.params["windowId"].integer()) return tab.get();
  return fail("Browser window not found");
}

Result<Json> LightBrowser::get_window_for_target(const Command& command) {
  const Result<Target> target = target_of(command);
  if (!target) return fail("No target with given id");
  if (!target->tab) return fail("No web contents in the target");
  return Json{{"windowId", target->tab->window.id}, {"bounds", describe_bounds(target->tab->window)}};
}

Result<Json> LightBrowser::get_window_bounds(const Command& command) {
  return Json{{"bounds", describe_bounds(TRY(window_of(command))->window)}};
}

Result<Json> LightBrowser::set_window_bounds(const Command& command) {
  LightTab& tab = *TRY(window_of(command));
  const Json& bounds = command.params["bounds"];
  const std::string state = bounds.contains("windowState") ? bounds["windowState"].string() : "normal";
  if (!is_one_of(state, {"normal", "minimized", "maximized", "fullscreen"}))
    return fail(cdp::bad_params, concat("Unrecognized window state: ", state));
  const bool moves = std::ranges::any_of(std::array{"left", "top", "width", "height"},
                                         [&](const char* name) { return bounds.contains(name); });
  if (moves && state != "normal")
    return fail(cdp::bad_params,
                "The 'minimized', 'maximized' and 'fullscreen' states cannot be combined with 'left', 'top', "
                "'width' or 'height'");
  tab.window.state = state;
  tab.window.left = bounds["left"].integer(tab.window.left);
  tab.window.top = bounds["top"].integer(tab.window.top);
  // The screen is as large as a new window.
  if (is_one_of(state, {"maximized", "fullscreen"}))
    tab.resize(options_.viewport_width, options_.viewport_height);
  else
    tab.resize(bounds["width"].integer(), bounds["height"].integer());
  return Json::object();
}

Result<Json> LightBrowser::set_contents_size(const Command& command) {
  LightTab& tab = *TRY(window_of(command));
  const Json& params = command.params;
  if (tab.window.state != "normal") return fail("Restore window to normal state before setting content size");
  if (!params.contains("width") && !params.contains("height"))
    return fail(cdp::bad_params, "At least one of 'width' or 'height' must be specified");
  for (const char* side : {"width", "height"})
    if (params[side].integer(1) <= 0)
      return fail(cdp::bad_params, concat("Contents '", side, "' must be a positive value"));
  tab.resize(params["width"].integer(), params["height"].integer());
  return Json::object();
}

Result<Json> LightBrowser::set_download_behavior(const Command& command) {
  const std::string& behavior = command.params["behavior"].string();
  const std::string& folder = command.params["downloadPath"].string();
  if (!is_one_of(behavior, {"allow", "allowAndName", "deny", "default"}))
    return fail(cdp::bad_params, concat("Unknown download behavior: ", behavior));
  const bool allows = behavior.starts_with("allow");
  if (allows && folder.empty()) return fail(cdp::bad_params, "downloadPath not provided");
  const std::shared_ptr<Context> context = TRY(context_of(command));
  Session& session = command.session;
  context->downloads.forget_rule_of(session.id);
  if (behavior != "default")
    context->downloads.add_rule({.owner = session.id,
                                 .folder = allows ? io::absolute_path(folder) : "",
                                 .names_by_id = behavior == "allowAndName"});
  session.watches_downloads.erase(context->id);
  if (command.params["eventsEnabled"].boolean()) session.watches_downloads.insert(context->id);
  return Json::object();
}

Result<Json> LightBrowser::cancel_download(const Command& command) {
  if (!TRY(context_of(command))->downloads.cancel(command.params["guid"].string()))
    return fail(cdp::bad_params, "No download item found for the given GUID");
  return Json::object();
}

void LightBrowser::report_download(const std::string& context, const std::string& tab, std::string_view event,
                                   Json params) const {
  const Json path = params.take("filePath");
  if (const auto found = tabs_.find(tab); found != tabs_.end())
    found->second->emit_page_event(concat("Page.", event), params);
  if (path.is_string()) params.set("filePath", path);
  emit_where([&](const Session& each) { return each.watches_downloads.contains(context); },
             concat("Browser.", event), params);
}

Result<Json> LightBrowser::grant_permissions(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  TRY(context->permissions.grant_only(command.session.id, TRY(origin_of(command.params)),
                                      command.params["permissions"]));
  report_permission_change(*context);
  return Json::object();
}

Result<Json> LightBrowser::set_permission(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  TRY(context->permissions.set(command.session.id, TRY(origin_of(command.params)),
                               command.params["permission"]["name"].string(),
                               command.params["setting"].string()));
  report_permission_change(*context);
  return Json::object();
}

Result<Json> LightBrowser::reset_permissions(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  context->permissions = {};
  report_permission_change(*context);
  return Json::object();
}

void LightBrowser::report_permission_change(const Context& context) const {
  for (const auto& [id, tab] : tabs_)
    if (&tab->context() == &context) tab->notify_page("permissions.changed");
}

}  // namespace skiff::browser
