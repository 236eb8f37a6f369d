#include "host/browser/light/light_tab.h"

#include "base/strings.h"
#include "host/browser/light/uploads.h"
#include "host/io/files.h"
#include "host/io/log.h"
#include "host/io/timezone.h"

namespace skiff::browser {
namespace {

// The host's own commands use these, and clients never see the replies.
constexpr std::string_view host_session = "host";
constexpr int64_t host_command_id = INT32_MAX;
// The engine's own watchdog goes first: it can often stop a script and keep the page.
constexpr io::Milliseconds kill_grace = 3000;

// Commands whose effects add up, where other settings replace their namesakes.
bool is_cumulative_setting(std::string_view method) {
  return is_one_of(method,
                   {"Page.addScriptToEvaluateOnNewDocument", "Page.removeScriptToEvaluateOnNewDocument",
                    "Runtime.addBinding", "Runtime.removeBinding", "LP.configureLoading"});
}

bool is_setting(std::string_view method) {
  return method.ends_with(".enable") || method.ends_with(".disable") || method.starts_with("Emulation.") ||
         is_cumulative_setting(method) ||
         is_one_of(method,
                   {"Page.setLifecycleEventsEnabled", "Page.setBypassCSP", "Page.setFontFamilies",
                    "Network.setExtraHTTPHeaders", "Page.setInterceptFileChooserDialog",
                    "Network.setUserAgentOverride", "Network.emulateNetworkConditions",
                    "Network.overrideNetworkState", "Input.setIgnoreInputEvents", "Input.setInterceptDrags"});
}

// Chromium gives a frame that has yet to load anything the URL ":", and drivers then wait for its first page.
std::string with_unloaded_main_frame(std::string_view frame_tree_reply) {
  Json reply = Json::parse(frame_tree_reply).value_or(Json());
  Json* part = &reply;
  for (const char* key : {"result", "frameTree", "frame"}) part = part ? part->find(key) : nullptr;
  if (part) part->set("url", ":");
  return reply.dump();
}

}  // namespace

LightTab::LightTab(const Options& options, net::Network& network, Zygote& zygote,
                   std::shared_ptr<Context> context, std::string id)
    : window{io::random_hex(16), options.viewport_width, options.viewport_height},
      options_(options),
      network_(network),
      zygote_(zygote),
      context_(std::move(context)),
      id_(std::move(id)),
      loader_(std::make_shared<TabLoader>(options, network, *context_, id_)),
      watchdog_(
          options.watchdog > 0 ? options.watchdog + kill_grace : 0,
          [this] { process_->send_cdp(cdp::command(host_command_id, "LP.version", {}, host_session)); },
          [this] {
            on_process_ended(concat("the page stopped answering (--watchdog-ms is ", options_.watchdog, ")"));
          }) {}

Result<void> LightTab::start_process() {
  static const std::string default_timezone = io::machine_timezone();
  Json settings{{"targetId", id_},
                {"userAgent", network_.options().user_agent},
                {"locale", network_.options().locale},
                {"timezone", options_.timezone.empty() ? default_timezone : options_.timezone},
                {"viewport", {{"width", window.width}, {"height", window.height}}},
                {"watchdogMs", options_.watchdog}};
  if (const auto& names = options_.load_resources)
    settings.set("loadResources", Json::Array(names->begin(), names->end()));
  auto process = std::make_shared<EngineProcess>(
      zygote_, session_storage_, PageServices::Resources{*context_, network_, *session_storage_});
  TRY(process->start(settings));
  process->add_tab(id_, *this, loader_);
  process_ = std::move(process);
  has_joined_ = false;
  return {};
}

void LightTab::join_process_of(const LightTab& opener) {
  process_ = opener.process_;
  process_->add_tab(id_, *this, loader_);
  has_joined_ = true;
}

LightTab::~LightTab() {
  if (process_) process_->remove_tab(id_);
}

void LightTab::attach(const std::string& session, Deliver deliver) {
  sessions_.emplace(session, Session{.deliver = std::move(deliver)});
  if (process_ && has_joined_)
    process_->notify("session.attach", {{"sessionId", session}, {"targetId", id_}});
}

void LightTab::detach(const std::string& session) {
  sessions_.erase(session);
  loader_->inspector()->detach(session);
  if (process_) process_->notify("session.detach", {{"sessionId", session}, {"targetId", id_}});
}

void LightTab::open(const std::string& url, const std::string& initiator_url) {
  const Json params{{"url", url}, {"initiatorUrl", initiator_url}};
  when_released([this, params] {
    if (process_) process_->send_cdp(cdp::command(host_command_id, "Page.navigate", params, host_session));
  });
}

void LightTab::send(const cdp::Envelope& command, std::string_view message) {
  if (is_held() && command.method == "Page.navigate")
    return when_released([this, held = std::string(message)] {
      const Result<cdp::Envelope> navigation = cdp::Envelope::scan(held);
      if (navigation && sessions_.contains(navigation->session)) send(*navigation, held);
    });
  Session& session = sessions_.find(command.session)->second;
  const int64_t id = command.id.value_or(0);
  std::string rewritten;
  if (!process_) {
    const bool navigates = is_one_of(command.method, {"Page.navigate", "Page.reload"});
    const Result<void> revived = navigates ? revive() : fail(cdp::crashed, crash_reason_);
    if (!revived) return session.deliver(cdp::reply(id, std::unexpected(revived.error()), command.session));
    // The fresh process has nothing to reload.
    if (command.method == "Page.reload")
      message = rewritten = cdp::command(id, "Page.navigate", {{"url", url_}}, command.session);
  }
  if (loader_->inspector()->handle(std::string(command.session), command, session.deliver, url_)) return;
  if (command.method == "Page.crash") {
    session.pending.insert(id);
    return process_->end_after(0, "a client asked for a crash");
  }
  if (command.method == "LP.awaitDocument") {
    const io::Milliseconds timeout = command.parse_params().value_or(Json())["timeout"].integer();
    jobs_.start(answer_await_document(std::string(command.session), id, timeout));
    return;
  }
  if (const bool drags = command.method == "Input.dispatchDragEvent";
      drags || command.method == "DOM.setFileInputFiles") {
    const Result<Json> params =
        command.parse_params().and_then(drags ? with_dragged_files : with_file_contents);
    if (!params) return session.deliver(cdp::reply(id, params, command.session));
    message = rewritten = cdp::command(id, command.method, *params, command.session);
  }
  if (command.method == "Page.navigate") {
    session.navigation = id;
    prepare_navigation(command.parse_params().value_or(Json()));
  }
  if (awaits_first_page_ && command.method == "Page.getFrameTree") session.early_frame_tree = id;
  if (is_setting(command.method)) remember_setting(session, command);
  session.pending.insert(id);
  process_->send_cdp(message);
  watch_if_awaited();
}

void LightTab::remember_setting(Session& session, const cdp::Envelope& command) {
  if (!is_cumulative_setting(command.method))
    std::erase_if(session.settings, [&](const Setting& old) { return old.method == command.method; });
  session.settings.emplace_back(std::string(command.method), command.parse_params().value_or(Json()));
}

// While the engine is still loading, the host can have the request on the wire, provided that no client has
// asked to see or change requests.
void LightTab::prepare_navigation(const Json& params) {
  loader_->prepare_navigation();
  const auto url = url::Url::parse(params["url"].string());
  if (process_->has_spoken() || !url || !url->is_http() || params.members().size() > 1) return;
  for (const auto& [id, session] : sessions_)
    for (const Setting& setting : session.settings)
      if (!setting.method.starts_with("Page.") && !setting.method.starts_with("Runtime.") &&
          !setting.method.starts_with("Log."))
        return;
  loader_->preload(*url);
}

Result<void> LightTab::revive() {
  TRY(start_process());
  for (const auto& [id, session] : sessions_) {
    session.deliver(cdp::event("Inspector.targetReloadedAfterCrash", {}, id));
    for (const auto& [method, params] : session.settings)
      process_->send_cdp(cdp::command(host_command_id, method, params, id));
  }
  return {};
}

Task<> LightTab::answer_await_document(std::string session, int64_t id, io::Milliseconds timeout) {
  const Result<Json> outcome = co_await loader_->document().await_end(timeout);
  if (const auto found = sessions_.find(session); found != sessions_.end())
    found->second.deliver(cdp::reply(id, outcome, session));
}

void LightTab::watch_if_awaited() {
  const bool is_awaited =
      std::ranges::any_of(sessions_, [](const auto& entry) { return !entry.second.pending.empty(); });
  if (is_awaited && !has_open_dialog_)
    watchdog_.watch();
  else
    watchdog_.relax();
}

void LightTab::on_cdp_message(std::string_view message) {
  const Result<cdp::Envelope> envelope = cdp::Envelope::scan(message);
  if (!envelope) return log::warn("engine", "dropped a malformed CDP message");
  if (envelope->session == host_session) {
    watchdog_.relax();
    return watch_if_awaited();
  }
  // An engine speaks only for its own tab: to its sessions, and not about targets or the browser.
  const auto found = sessions_.find(envelope->session);
  if (found == sessions_.end()) return;
  Session& session = found->second;
  if (envelope->id) {
    const auto command = session.pending.find(*envelope->id);
    if (command == session.pending.end()) return;
    session.pending.erase(command);
  } else if (envelope->method.starts_with("Target.") || envelope->method.starts_with("Browser.")) {
    return;
  } else {
    observe_event(*envelope);
  }
  watch_if_awaited();
  if (awaits_first_page_ && envelope->id && envelope->id == session.early_frame_tree)
    return session.deliver(with_unloaded_main_frame(message));
  if (!envelope->id || envelope->id != session.navigation || !loader_->has_downloaded())
    return session.deliver(message);
  Json download = Json::parse(message).value_or(Json()).take("result");
  download.take("cause");
  download.set("errorText", "net::ERR_ABORTED").set("isDownload", true);
  session.deliver(cdp::reply(*envelope->id, download, envelope->session));
}

void LightTab::observe_event(const cdp::Envelope& event) {
  if (event.method == "Page.javascriptDialogOpening") has_open_dialog_ = true;
  if (event.method == "Page.javascriptDialogClosed") has_open_dialog_ = false;
}

void LightTab::on_process_ended(const std::string& reason) {
  crash_reason_ = reason;
  log::info("engine", crash_reason_);
  process_->remove_tab(id_);
  process_.reset();
  watchdog_.relax();
  has_open_dialog_ = false;
  loader_->document().end(concat(cdp::crashed.name, ": ", crash_reason_));
  for (auto& [id, session] : sessions_) {
    for (const int64_t command : std::exchange(session.pending, {}))
      session.deliver(cdp::reply(command, fail(cdp::crashed, crash_reason_), id));
    session.deliver(cdp::event("Inspector.targetCrashed", {}, id));
  }
  on_crash();
}

}  // namespace skiff::browser
