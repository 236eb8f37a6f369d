#include "host/browser/light/standing_settings.h"

#include <ranges>

#include "base/strings.h"

namespace skiff::browser {
namespace {

// Each command, and the one that it undoes.
constexpr auto endings = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"Tracing.end", "Tracing.start"},
     {"Profiler.stop", "Profiler.start"},
     {"Profiler.disable", "Profiler.start"},
     {"Page.stopScreencast", "Page.startScreencast"}});

// Commands whose effects add up, where other settings replace their namesakes.
bool is_cumulative(std::string_view method) {
  return is_one_of(method,
                   {"Page.addScriptToEvaluateOnNewDocument", "Page.removeScriptToEvaluateOnNewDocument",
                    "Runtime.addBinding", "Runtime.removeBinding", "LP.configureLoading"});
}

}  // namespace

bool StandingSettings::is_setting(std::string_view method) {
  return method.ends_with(".enable") || method.ends_with(".disable") || method.starts_with("Emulation.") ||
         is_cumulative(method) ||
         std::ranges::any_of(
             endings, [method](const auto& pair) { return method == pair.first || method == pair.second; }) ||
         is_one_of(method, {"Page.setLifecycleEventsEnabled", "Page.setBypassCSP", "Page.setFontFamilies",
                            "Network.setExtraHTTPHeaders", "Page.setInterceptFileChooserDialog",
                            "Network.setUserAgentOverride", "Network.emulateNetworkConditions",
                            "Network.overrideNetworkState", "Input.setIgnoreInputEvents",
                            "Input.setInterceptDrags", "Runtime.setAsyncCallStackDepth",
                            "Debugger.setAsyncCallStackDepth", "Profiler.setSamplingInterval",
                            "Log.startViolationsReport", "Log.stopViolationsReport", "DOM.getDocument"});
}

void StandingSettings::remember(Setting setting) {
  // What is meant for the present document ends with it.
  if (setting.params.contains("executionContextId")) return;
  setting.params.take("runImmediately");
  if (setting.method == "DOM.getDocument") setting = {setting.session, "DOM.enable", Json::object()};

  const std::string& method = setting.method;
  for (const auto& [ending, start] : endings) {
    if (method != ending) continue;
    erase(setting.session, start);
    if (!method.ends_with(".disable")) return;
  }
  // It keeps its place, ahead of the settings that need the domain.
  if (method.ends_with(".enable") && has_enabled(setting.session, method.substr(0, method.find('.')))) {
    for (Setting& old : settings_)
      if (old.session == setting.session && old.method == method) old.params = setting.params;
    return;
  }
  if (!is_cumulative(method)) erase(setting.session, method);
  settings_.push_back(std::move(setting));
}

void StandingSettings::erase(const std::string& session, std::string_view method) {
  std::erase_if(settings_,
                [&](const Setting& old) { return old.session == session && old.method == method; });
}

void StandingSettings::forget(const std::string& session) {
  std::erase_if(settings_, [&](const Setting& old) { return old.session == session; });
}

bool StandingSettings::has_enabled(const std::string& session, std::string_view domain) const {
  for (const Setting& setting : settings_ | std::views::reverse) {
    if (setting.session != session) continue;
    if (setting.method == concat(domain, ".enable")) return true;
    if (setting.method == concat(domain, ".disable")) break;
  }
  return false;
}

bool StandingSettings::is_recording() const {
  return std::ranges::any_of(settings_, [](const Setting& setting) {
    return is_one_of(setting.method, {"Tracing.start", "Profiler.start"});
  });
}

}  // namespace skiff::browser
