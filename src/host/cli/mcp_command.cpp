#include "host/cli/commands.h"
#include "host/cli/syntax.h"
#include "host/cli/tool_sets.h"
#include "host/io/process.h"
#include "host/serve/driver_server.h"
#include "host/serve/mcp_http.h"
#include "host/serve/mcp_stdio.h"

namespace skiff::cli {
namespace {

Task<Result<int>> serve_until_done(const McpSettings& settings, tools::Environment& environment,
                                   std::shared_ptr<serve::McpSession> default_session) {
  std::unique_ptr<serve::DriverServer> drivers;
  if (settings.cdp_port) {
    if (environment.launcher.options().moves_to_chromium)
      co_return fail(
          "--cdp-port takes --engine light or chromium: a driver's pages cannot move between engines");
    drivers = CO_UNWRAP(serve::DriverServer::listen(environment.launcher,
                                                    {.access = settings.access, .port = *settings.cdp_port}));
    // This loads the cookies and the profile, which a driver may be the first to need.
    CO_TRY(default_session->browsing().context());
    drivers->announce();
  }
  if (!settings.port) {
    CO_TRY(serve::serve_mcp_on_stdio(*default_session));
    co_return 0;
  }
  serve::McpSessions sessions(environment, default_session, settings.max_sessions,
                              settings.session_timeout_seconds * 1000);
  CO_TRY(serve::serve_mcp_on_http(
      sessions, {settings.access, *settings.port, settings.serves_metrics, settings.drain_seconds * 1000}));
  co_return 0;
}

}  // namespace

CommandSyntax mcp_syntax(Settings& settings) {
  McpSettings& mcp = settings.mcp;
  mcp.access.token = io::environment_variable("SKIFF_TOKEN").value_or("");
  const auto set_port = [](std::optional<int>& setting) {
    return [&setting](const std::string& value) {
      int64_t port = 0;
      return set_count(port, 0, UINT16_MAX)(value).transform([&] { setting = static_cast<int>(port); });
    };
  };
  return {
      .name = "mcp",
      .summary = "Serve browser tools over the Model Context Protocol.",
      .own_flags =
          {{"port", "N", "Serve HTTP on this port instead of stdio; 0 picks a free one", set_port(mcp.port)},
           {"cdp-port", "N", "Also serve the same browser over CDP, on 127.0.0.1", set_port(mcp.cdp_port)},
           {"host", "ADDRESS", "Listen here (127.0.0.1)", set_text(mcp.access.host)},
           {"token", "T", "Require this bearer token (SKIFF_TOKEN); needed beyond loopback",
            set_text(mcp.access.token)},
           {"max-sessions", "N", "Sessions besides the default one (256)", set_count(mcp.max_sessions, 1)},
           {"http-session-timeout", "SECONDS", "Close sessions idle this long; 0 is never (0)",
            set_count(mcp.session_timeout_seconds)},
           {"drain-timeout", "SECONDS", "After SIGTERM, let sessions finish for this long (0)",
            set_count(mcp.drain_seconds)},
           {"disable-metrics", "", "Do not serve /metrics", set_bool(mcp.serves_metrics, false)},
           {"tools", "SET", "default, numbered, governed or bridge",
            set_choice(mcp.tool_set, {"default", "numbered", "governed", "bridge"})},
           {"page-format", "F", "For numbered: markdown (default), toon or jsonl",
            set_choice(mcp.page_format, {"markdown", "toon", "jsonl"})},
           {"allow-credential-entry", "",
            "For governed: let a call that the user authorised type into credential fields",
            set_bool(mcp.allows_credential_entry)}},
      .common_flags = common_flags(settings)};
}

Task<Result<int>> run_mcp(Settings& settings) {
  if (!settings.mcp.port && settings.mcp.access.host != serve::Access().host)
    co_return fail("--host needs --port");
  if (!settings.mcp.port && settings.mcp.drain_seconds > 0) co_return fail("--drain-timeout needs --port");
  const tools::ToolSetFactory make_tools = CO_UNWRAP(choose_tool_set(settings));
  tools::StateFiles files =
      CO_UNWRAP(tools::StateFiles::open(settings.cookie_file, settings.cookie_jar, settings.profile_folder));
  driver::Launcher launcher(settings.browser, settings.network);
  // The zygote is cheap to keep ready. Chromium is not, and an agent may never browse.
  if (settings.browser.engine == browser::Engine::Light && settings.mcp.tool_set != "bridge")
    launcher.prepare();
  tools::Environment environment{
      launcher, settings.secrets, {.fast_clock = settings.fast_clock}, settings.download_folder};
  const auto session =
      std::make_shared<serve::McpSession>(environment, "default", std::move(files), make_tools);
  co_return co_await run_in_session(session->browsing(),
                                    serve_until_done(settings.mcp, environment, session));
}

}  // namespace skiff::cli
