#include "host/cli/tool_sets.h"

#include "base/strings.h"
#include "host/io/process.h"
#include "host/serve/driver_server.h"
#include "host/store/private_files.h"
#include "host/tools/bridge/bridge_set.h"
#include "host/tools/governed/governed_set.h"
#include "host/tools/numbered/numbered_set.h"

namespace skiff::cli {
namespace {

void apply_governed_defaults(Settings& settings, const ParsedCommand& parsed) {
  browser::Options& browser = settings.browser;
  if (!parsed.given_flags.contains("engine")) browser.engine = browser::Engine::Chromium;
  if (browser.engine != browser::Engine::Chromium || !browser.cdp_endpoint.empty()) return;
  if (settings.profile_folder.empty())
    settings.profile_folder = store::state_folder() + "/skiff/governed-profile";
  browser.headful |= io::environment_variable("DISPLAY") || io::environment_variable("WAYLAND_DISPLAY");
}

Result<void> apply_bridge_defaults(Settings& settings, const ParsedCommand& parsed) {
  for (const std::string_view flag : {"port", "profile-dir", "cookie", "cookie-jar", "cdp-endpoint"})
    if (parsed.given_flags.contains(flag)) return fail(concat("--", flag, " conflicts with --tools bridge"));
  if (settings.browser.moves_to_chromium)
    return fail("--engine auto conflicts with --tools bridge, whose receipts each name one engine");
  net::AddressPolicy& addresses = settings.network.addresses;
  addresses.block_private_networks();
  const std::string entries = io::environment_variable("SKIFF_ALLOW_PRIVATE").value_or("");
  for (const std::string_view entry : split(entries, ','))
    if (const Result<void> allowed =
            trim(entry).empty() ? Result<void>() : addresses.allow_private(trim(entry));
        !allowed)
      return fail("SKIFF_ALLOW_PRIVATE: " + allowed.error().message);
  return {};
}

Result<tools::ToolSetFactory> numbered_tools(const Settings& settings) {
  std::string format = settings.mcp.page_format;
  if (const auto pinned = io::environment_variable("OYA_PAGE_FORMAT"))
    if (const Result<void> chosen = set_choice(format, {"markdown", "toon", "jsonl"})(*pinned); !chosen)
      return fail("OYA_PAGE_FORMAT: " + chosen.error().message);
  return [format](tools::Session& session) { return tools::numbered::make_set(session, format); };
}

Result<tools::ToolSetFactory> governed_tools(const Settings& settings) {
  const browser::Options& browser = settings.browser;
  if (browser.engine == browser::Engine::Chromium && !browser.headful && browser.cdp_endpoint.empty())
    log::warn("governed", "there is no display, so Chromium runs without a window");
  return tools::governed::make_factory(settings.mcp.allows_credential_entry);
}

Result<std::shared_ptr<void>> offer_cdp(driver::Launcher& launcher, const std::string& socket) {
  return TRY(serve::DriverServer::listen(launcher, {.unix_socket = socket}));
}

}  // namespace

Result<void> apply_tool_set_defaults(Settings& settings, const ParsedCommand& parsed) {
  const std::string& set = settings.mcp.tool_set;
  for (const auto& [flag, owner] :
       {std::pair("page-format", "numbered"), std::pair("allow-credential-entry", "governed")})
    if (parsed.given_flags.contains(flag) && set != owner)
      return fail(concat("--", flag, " needs --tools ", owner));
  if (set == "governed") apply_governed_defaults(settings, parsed);
  return set == "bridge" ? apply_bridge_defaults(settings, parsed) : Result<void>();
}

Result<tools::ToolSetFactory> choose_tool_set(const Settings& settings) {
  const std::string& set = settings.mcp.tool_set;
  if (set == "numbered") return numbered_tools(settings);
  if (set == "governed") return governed_tools(settings);
  if (set == "bridge") return tools::bridge::make_factory(offer_cdp);
  return tools::make_default_set;
}

}  // namespace skiff::cli
