#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/strings.h"
#include "host/browser/chromium/chromium_link.h"
#include "host/browser/chromium/request_gate.h"
#include "host/io/files.h"
#include "host/io/process.h"
#include "host/io/stream.h"

namespace skiff::browser {
namespace {

constexpr io::Milliseconds exit_grace = 5000;

constexpr std::string_view standing_flags =
    "--remote-debugging-pipe --no-startup-window --no-first-run --no-default-browser-check --mute-audio "
    "--password-store=basic --disable-search-engine-choice-screen --hide-crash-restore-bubble "
    // No traffic of its own.
    "--disable-background-networking --disable-component-update --disable-sync --disable-default-apps "
    "--disable-extensions --disable-component-extensions-with-background-pages --disable-domain-reliability "
    "--disable-client-side-phishing-detection --disable-breakpad --disable-field-trial-config "
    "--metrics-recording-only --allow-browser-signin=false "
    // Some components update on demand all the same, unless their server is on a forbidden port.
    "--component-updater=url-source=http://nowhere.invalid:1/ "
    // Every tab runs as if it were in front.
    "--disable-background-timer-throttling --disable-backgrounding-occluded-windows "
    "--disable-renderer-backgrounding --disable-hang-monitor --disable-ipc-flooding-protection "
    "--disable-popup-blocking --disable-prompt-on-repost --disable-smooth-scrolling --disable-auto-reload "
    "--disable-back-forward-cache --allow-pre-commit-input "
    // A tab's frames share its process, as in the light engine, so that one snapshot holds them all.
    "--disable-site-isolation-trials "
    "--disable-features=IsolateSandboxedIframes,Translate,OptimizationHints,MediaRouter,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,AutofillServerCommunication,NetworkTimeServiceQuerying,PaintHolding,"
    "Prerender2,PreconnectToSearch,AimEnabled,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI";

void add_network_flags(std::vector<std::string>& flags, const net::Options& network,
                       const std::string& guarded_proxy) {
  flags.push_back("--user-agent=" + network.user_agent);
  flags.push_back("--accept-lang=" + network.locale);
  if (!network.verify_tls) flags.emplace_back("--ignore-certificate-errors");
  if (!network.allow_http2) flags.insert(flags.end(), {"--disable-http2", "--disable-quic"});
  // WebRTC's datagrams would go around both the relay and the proxy.
  if (network.addresses.blocks_anything())
    flags.emplace_back("--webrtc-ip-handling-policy=disable_non_proxied_udp");
  if (RequestGate::relays(network)) {
    // Whatever the relay cannot carry, such as a WebSocket, must fail instead of going around it.
    flags.insert(flags.end(), {"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"});
  } else if (!guarded_proxy.empty()) {
    flags.insert(flags.end(), {"--proxy-server=" + guarded_proxy, "--proxy-bypass-list=<-loopback>",
                               "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"});
  } else if (!network.proxy.empty()) {
    flags.insert(flags.end(), {"--proxy-server=" + network.proxy, "--proxy-bypass-list=<-loopback>"});
  }
}

Result<std::vector<std::string>> flags_for(const Options& options) {
  std::vector<std::string> flags;
  for (const std::string_view flag : split_on_whitespace(standing_flags)) flags.emplace_back(flag);
  if (!options.headful) flags.insert(flags.end(), {"--headless", "--hide-scrollbars", "--disable-gpu"});
  if (geteuid() == 0) {
    if (options.require_sandbox)
      return fail("Chromium has no sandbox as root, and --require-sandbox was given");
    flags.emplace_back("--no-sandbox");
  }
  flags.push_back(concat("--window-size=", options.viewport_width, ",", options.viewport_height));
  flags.push_back(concat("--js-flags=--max-old-space-size=", options.max_heap_mb, " ", options.v8_flags));
  return flags;
}

class PipeLink final : public ChromiumLink {
 public:
  PipeLink(std::string scratch, ClientCallbacks callbacks)
      : scratch_(std::move(scratch)), callbacks_(std::move(callbacks)) {}
  PipeLink(const PipeLink&) = delete;
  PipeLink& operator=(const PipeLink&) = delete;
  ~PipeLink() override {
    // Chromium saves its profile and exits when the pipe closes. A scratch profile is not worth the wait.
    stream_.reset();
    if (process_) process_->finish(keeps_profile_ ? exit_grace : 0);
    io::remove_tree(scratch_);
  }

  Result<void> start(io::Command command, const std::string& profile) {
    keeps_profile_ = !profile.empty();
    command.arguments.push_back("--user-data-dir=" + (keeps_profile_ ? profile : scratch_ + "/profile"));
    std::erase_if(command.environment, [](const std::string& entry) {
      return entry.starts_with("LP_") || entry.starts_with("SKIFF_") || entry.starts_with("TMPDIR=") ||
             entry.contains("_API_KEY=");
    });
    command.environment.push_back("TMPDIR=" + scratch_);
    const io::Fd log(open(log_path().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (log) command.standard_error = log.get();
    auto [ours, theirs] = TRY(io::socket_pair(SOCK_STREAM));
    command.descriptors = {theirs.get(), theirs.get()};
    process_ = TRY(io::ChildProcess::spawn(command));
    stream_ =
        std::make_unique<io::Stream>(std::move(ours), [this](std::string_view bytes) { receive(bytes); });
    return {};
  }

  void send(std::string_view message) override { stream_->write(concat(message, '\0')); }

 private:
  std::string log_path() const { return scratch_ + "/log"; }

  void receive(std::string_view bytes) {
    if (bytes.empty()) return callbacks_.on_browser_gone(explain_exit());
    has_spoken_ = true;
    for (const std::string& message : splitter_.feed(bytes)) callbacks_.on_message(message);
  }

  std::string explain_exit() {
    std::string reason = concat("Chromium ended with ", io::describe_wait_status(process_->finish(1000)));
    const std::string log = io::read_file(log_path()).value_or("");
    const std::string_view lines = trim(log);
    if (has_spoken_ || lines.empty()) return reason;
    return concat(reason, ": ", lines.substr(lines.rfind('\n') + 1));
  }

  std::string scratch_;
  ClientCallbacks callbacks_;
  std::unique_ptr<io::ChildProcess> process_;
  std::unique_ptr<io::Stream> stream_;
  io::RecordSplitter splitter_{'\0'};
  bool keeps_profile_ = false;
  bool has_spoken_ = false;
};

}  // namespace

Result<std::string> find_chromium(const Options& options) {
  if (options.chromium_path.contains('/')) return options.chromium_path;
  const std::string names =
      options.chromium_path.empty() ? "chromium chromium-browser google-chrome" : options.chromium_path;
  for (const std::string_view name : split_on_whitespace(names))
    if (auto path = io::find_on_path(name)) return std::move(*path);
  return fail("Chromium is not on PATH; install it, or name it with --chromium PATH");
}

Result<std::unique_ptr<ChromiumLink>> start_chromium(const Options& options, const net::Options& network,
                                                     const std::string& guarded_proxy,
                                                     ClientCallbacks callbacks) {
  io::Command command{.environment = io::environment()};
  command.program = TRY(find_chromium(options));
  command.arguments = TRY(flags_for(options));
  add_network_flags(command.arguments, network, guarded_proxy);
  std::string scratch = TRY(io::make_temporary_folder("skiff"));
  auto link = std::make_unique<PipeLink>(std::move(scratch), std::move(callbacks));
  TRY(link->start(std::move(command), options.chromium_profile));
  return link;
}

}  // namespace skiff::browser
