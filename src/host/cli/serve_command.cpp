#include "base/strings.h"
#include "host/cli/commands.h"
#include "host/cli/syntax.h"
#include "host/io/files.h"
#include "host/io/process.h"
#include "host/serve/driver_server.h"

namespace skiff::cli {
namespace {

// The largest message that an engine's channel carries, less room for its envelope.
constexpr int64_t max_message_bytes = 500LL << 20U;

Result<void> allow_origin(serve::Access& access, const std::string& value) {
  const std::optional<url::Url> url = url::Url::parse(value);
  if (!url) return fail("give an origin such as https://example.com");
  access.allowed_origins.push_back(url->is_http() ? url->origin().serialize() : value);
  return {};
}

// The first use of the flag replaces the default.
Flag::Effect choose_protocol(serve::DriverServerOptions& options) {
  return [&options, has_chosen = std::make_shared<bool>()](const std::string& value) -> Result<void> {
    std::string name;
    TRY(set_choice(name, {"cdp", "webdriver"})(value));
    if (!std::exchange(*has_chosen, true)) options.serves_cdp = options.serves_webdriver = false;
    (name == "cdp" ? options.serves_cdp : options.serves_webdriver) = true;
    return {};
  };
}

Task<Result<int>> serve_until_stopped(const Settings& settings, tools::Session& owner) {
  driver::Launcher& launcher = owner.environment().launcher;
  const auto server = CO_UNWRAP(serve::DriverServer::listen(launcher, settings.serve));
  // This loads the cookies and the profile. No session of ours stays on a page, where it would answer
  // dialogs.
  CO_TRY(owner.context());
  const std::shared_ptr<driver::BrowserLink> link = CO_TRY(launcher.link());
  const cdp::Session browser(link->client, "");
  if (!settings.download_folder.empty())
    CO_TRY(browser.call("Browser.setDownloadBehavior",
                        {{"behavior", "allow"}, {"downloadPath", io::real_path(settings.download_folder)}}));
  else if (settings.browser.cdp_endpoint.empty())
    CO_TRY(browser.call("Browser.setDownloadBehavior", {{"behavior", "deny"}}));
  // Loading the profile may have left a blank page already.
  const Json pages = CO_TRY(browser.call("Target.getTargets"));
  const auto is_page = [](const Json& target) { return target["type"].string() == "page"; };
  if (settings.browser.cdp_endpoint.empty() && std::ranges::none_of(pages["targetInfos"].items(), is_page))
    CO_TRY(browser.call("Target.createTarget", {{"url", "about:blank"}}));
  server->announce();
  co_await server->await_drained();
  co_return 0;
}

}  // namespace

CommandSyntax serve_syntax(Settings& settings) {
  serve::DriverServerOptions& options = settings.serve;
  serve::Access& access = options.access;
  access.token = io::environment_variable("SKIFF_TOKEN").value_or("");
  options.serves_metrics = options.serves_webdriver = true;
  return {
      .name = "serve",
      .summary = "Serve the browser to Playwright, Puppeteer, Selenium and other drivers.",
      .own_flags =
          {{"host", "ADDRESS", "Listen here (127.0.0.1)", set_text(access.host)},
           {"port", "N", "0 picks a free one (9222)", set_count(options.port, 0, UINT16_MAX)},
           {"unix-socket", "PATH", "Listen here, and not on TCP", set_text(options.unix_socket)},
           {"advertise-host", "NAME", "The server's name in discovery (--host)",
            set_text(access.advertised_host)},
           {"token", "T", "Require this bearer token (SKIFF_TOKEN); needed beyond loopback",
            set_text(access.token)},
           {"allow-origin", "ORIGIN", "Let pages of this origin connect; repeatable",
            std::bind_front(allow_origin, std::ref(access))},
           {"protocol", "P", "Serve only these: cdp, webdriver", for_each_item(choose_protocol(options))},
           {"cdp-max-connections", "N", "CDP sockets at once (256)", set_count(options.max_connections, 1)},
           {"cdp-max-pending-connections", "N", "More that may wait for a place (128)",
            set_count(options.max_pending_connections)},
           {"cdp-max-message-size", "BYTES", "Of a client's CDP message (64 MiB)",
            set_count(options.max_message_bytes, 1, max_message_bytes)},
           {"cdp-max-http-message-size", "BYTES", "Of an HTTP request's body (16 MiB)",
            set_count(options.max_http_message_bytes, 1, max_message_bytes)},
           {"http-session-timeout", "SECONDS", "Close WebDriver sessions idle this long; 0 is never (60)",
            set_count(options.session_timeout_seconds)},
           {"drain-timeout", "SECONDS", "After SIGTERM, let clients finish for this long (0)",
            set_count(options.drain_seconds)},
           {"disable-metrics", "", "Do not serve /metrics", set_bool(options.serves_metrics, false)}},
      .common_flags = common_flags(settings)};
}

Task<Result<int>> run_serve(Settings& settings) {
  if (settings.browser.moves_to_chromium)
    co_return fail("serve takes --engine light or chromium: a driver's pages cannot move between engines");
  for (const char* flag : {"host", "port", "advertise-host"})
    if (!settings.serve.unix_socket.empty() && settings.given_flags.contains(flag))
      co_return fail(concat("--unix-socket conflicts with --", flag));
  tools::StateFiles files =
      CO_UNWRAP(tools::StateFiles::open(settings.cookie_file, settings.cookie_jar, settings.profile_folder));
  settings.serve.download_folder = settings.download_folder;
  driver::Launcher launcher(settings.browser, settings.network);
  tools::Environment environment{
      launcher, settings.secrets, {.is_attended = false}, settings.download_folder};
  tools::Session owner(environment, "default", std::move(files));
  co_return co_await run_in_session(owner, serve_until_stopped(settings, owner));
}

}  // namespace skiff::cli
