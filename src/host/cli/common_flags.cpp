#include "base/strings.h"
#include "host/browser/light/sandbox_check.h"
#include "host/cli/syntax.h"
#include "host/cli/tool_sets.h"
#include "host/io/files.h"

namespace skiff::cli {
namespace {

using Text = const std::string&;

// An effect that sets `setting` to whether the value is the second of two choices.
Flag::Effect set_either(bool& setting, std::string_view if_false, std::string_view if_true) {
  return [&setting, if_false, if_true](Text value) {
    std::string chosen;
    setting = value == if_true;
    return set_choice(chosen, {if_false, if_true})(value);
  };
}

Result<void> set_engine(browser::Options& browser, Text name) {
  std::string chosen;
  TRY(set_choice(chosen, {"light", "chromium", "auto"})(name));
  browser.engine = chosen == "chromium" ? browser::Engine::Chromium : browser::Engine::Light;
  browser.moves_to_chromium = chosen == "auto";
  return {};
}

Result<void> set_viewport(browser::Options& browser, Text size) {
  constexpr int64_t max_side = 16384;
  const size_t cross = size.find_first_of("xX");
  if (cross != std::string::npos && set_count(browser.viewport_width, 1, max_side)(size.substr(0, cross)) &&
      set_count(browser.viewport_height, 1, max_side)(size.substr(cross + 1)))
    return {};
  return fail(concat("'", size, "' is not a size such as 1280x720"));
}

Result<void> set_timezone(browser::Options& browser, Text name) {
  const std::string zones = "/usr/share/zoneinfo/";
  if (name.empty() || name.contains('.') || (io::exists(zones + "UTC") && !io::is_regular_file(zones + name)))
    return fail(concat("'", name, "' is not an IANA time zone, such as Europe/Oslo"));
  browser.timezone = name;
  return {};
}

Result<void> add_resource(browser::Options& browser, Text value) {
  std::string name;
  TRY(set_choice(name, {"iframe", "image", "stylesheet", "worker", "full", "none"})(value));
  if (!browser.load_resources) browser.load_resources.emplace();
  if (name == "full") browser.load_resources = {"iframe", "image", "stylesheet", "worker"};
  if (name != "full" && name != "none") browser.load_resources->push_back(name);
  return {};
}

Result<void> set_log_level(log::Settings& settings, Text name) {
  const auto level = log::parse_level(name);
  if (!level) return fail(concat("'", name, "' is not one of: debug, info, warn, error, fatal"));
  settings.level = *level;
  return {};
}

// For flags that complete_settings() reads, or that change nothing.
Result<void> note_only(Text) { return {}; }

void apply_resource_switches(browser::Options& browser, const ParsedCommand& parsed) {
  const auto given = [&](std::string_view flag) { return parsed.given_flags.contains(flag); };
  if (!browser.load_resources) {
    if (!given("disable-subframes") && !given("disable-workers")) return;
    browser.load_resources = {"iframe", "stylesheet", "worker"};
  }
  if (given("enable-external-stylesheets")) browser.load_resources->emplace_back("stylesheet");
  if (given("disable-subframes")) std::erase(*browser.load_resources, "iframe");
  if (given("disable-workers")) std::erase(*browser.load_resources, "worker");
}

}  // namespace

Flags common_flags(Settings& settings) {
  browser::Options& browser = settings.browser;
  const auto with = [&browser](Result<void> (*apply)(browser::Options&, Text)) {
    return Flag::Effect(std::bind_front(apply, std::ref(browser)));
  };
  Flags flags{
      {"engine", "E", "light (default), chromium, or auto: light until a page needs Chromium",
       with(set_engine)},
      {"chromium", "PATH", "Which Chromium to start", set_text(browser.chromium_path)},
      {"headful", "", "Show Chromium's window", set_bool(browser.headful)},
      {"cdp-endpoint", "URL", "Attach to a running Chromium", set_text(browser.cdp_endpoint)},
      {"profile-dir", "PATH", "Keep cookies and storage here between runs",
       set_text(settings.profile_folder)},
      {"cookie", "PATH", "Load cookies from JSON or a Netscape cookies.txt", set_text(settings.cookie_file)},
      {"cookie-jar", "PATH", "Write the cookies as JSON on exit", set_text(settings.cookie_jar)},
      {"download-dir", "PATH", "Save downloads here (a temporary folder)",
       set_text(settings.download_folder)},
      {"viewport", "WxH", "The window's size (1920x1080)", with(set_viewport)},
      {"timezone", "IANA", "The pages' time zone (this machine's)", with(set_timezone)},
      {"clock", "C", "fast (default) skips idle time in waits; real does not",
       set_either(settings.fast_clock, "real", "fast")},
      {"bind-secret", "NAME=HOST", "Let $NAME expand only on this host; repeatable",
       [&](Text value) { return settings.secrets.bind(value); }},
      {"load-resources", "R", "Load only these: iframe, image, stylesheet, worker, full, none",
       for_each_item(with(add_resource))},
      {"enable-external-stylesheets", "", "Add stylesheet to --load-resources", note_only},
      {"disable-subframes", "", "Take iframe out of --load-resources", note_only},
      {"disable-workers", "", "Take worker out of --load-resources", note_only},
      {"experimental-features", "F", "Accepted and ignored", note_only},
      {"require-sandbox", "", "Refuse to run pages where a sandbox layer is missing",
       set_bool(browser.require_sandbox)},
      {"watchdog-ms", "MS", "Stop a script that does not yield for this long; 0 is off (30000)",
       set_count(browser.watchdog)},
      {"v8-max-heap-mb", "N", "Each tab's JavaScript heap (1024)",
       set_count(browser.max_heap_mb, 16, 1U << 20U)},
      {"v8-flags-unsafe", "FLAGS", "Raw V8 flags", set_text(browser.v8_flags)},
      {"exit-with", "PID", "Stop, as on SIGTERM, when this process ends", set_count(settings.owner_pid, 1)},
      {"log-level", "L", "debug, info, warn (default), error or fatal",
       [&](Text value) { return set_log_level(settings.log, value); }},
      {"log-format", "F", "logfmt (default) or pretty", set_either(settings.log.pretty, "logfmt", "pretty")},
      {"log-filter", "SCOPE", "In order: x or -x hides a scope, +x shows it, all is every one",
       for_each_item(append_to(settings.log.filters))},
      {"log-filter-scopes", "SCOPE", "The same as --log-filter",
       for_each_item(append_to(settings.log.filters))},
  };
  for (Flag& flag : network_flags(settings.network)) flags.push_back(std::move(flag));
  return flags;
}

Result<void> complete_settings(Settings& settings, const ParsedCommand& parsed) {
  const auto given = [&](std::string_view flag) { return parsed.given_flags.contains(flag); };
  constexpr auto conflicts = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"user-agent", "user-agent-suffix"},
       {"wait-script", "wait-script-file"},
       {"cdp-port", "port"},
       {"task", "no-llm"},
       {"list-models", "task"},
       {"list-models", "no-llm"},
       {"cdp-endpoint", "chromium"},
       {"cdp-endpoint", "headful"},
       {"cdp-endpoint", "profile-dir"},
       {"cdp-endpoint", "require-sandbox"},
       {"cdp-endpoint", "insecure-disable-tls-host-verification"},
       {"cdp-endpoint", "viewport"}});
  for (const auto& [one, other] : conflicts)
    if (given(one) && given(other)) return fail(concat("--", one, " conflicts with --", other));

  TRY(apply_tool_set_defaults(settings, parsed));
  browser::Options& browser = settings.browser;
  for (const std::string_view flag : {"headful", "cdp-endpoint"}) {
    if (!given(flag) || browser.moves_to_chromium) continue;
    if (given("engine") && browser.engine == browser::Engine::Light)
      return fail(concat("--", flag, " needs --engine chromium"));
    browser.engine = browser::Engine::Chromium;
  }
  apply_resource_switches(browser, parsed);
  if (browser.engine == browser::Engine::Chromium && browser.load_resources)
    return fail("Chromium loads every resource; --load-resources and its switches need --engine light");
  // A server starts its browser later, and must not first say that it is ready.
  if (browser.require_sandbox && browser.engine == browser::Engine::Light) TRY(browser::check_sandbox(true));
  if (!settings.profile_folder.empty()) {
    browser.chromium_profile = io::absolute_path(settings.profile_folder) + "/chromium";
    browser.records_file = io::absolute_path(settings.profile_folder) + "/records.sqlite";
  }
  if (settings.network.user_agent.empty()) settings.network.user_agent = browser::default_user_agent();
  return {};
}

}  // namespace skiff::cli
