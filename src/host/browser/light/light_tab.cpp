#include "host/browser/light/light_tab.h"

#include "base/strings.h"
#include "host/browser/light/uploads.h"
#include "host/io/files.h"
#include "host/io/log.h"

namespace skiff::browser {
namespace {

// The engine's own watchdog goes first: it can often stop a script and keep the page.
constexpr io::Milliseconds kill_grace = 3000;

// Only the host knows of these.
bool is_hosts_event(std::string_view method) {
  return is_one_of(method.substr(0, method.find('.')),
                   {"Target", "Browser", "Fetch", "Inspector", "Storage"});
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
  settings_.forget(session);
  std::erase_if(pending_, [&session](const Pending& each) { return each.session == session; });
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
    pending_.push_back({std::string(command.session), id, "Page.crash", std::string(message)});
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
  pending_.push_back({std::string(command.session), id, std::string(command.method), std::string(message)});
  process_->send_cdp(message);
  watch_if_awaited();
}

Json LightTab::Pending::params() const {
  return cdp::Envelope::scan(message).and_then(&cdp::Envelope::parse_params).value_or(Json::object());
}

// While the engine is still loading, the host can have the request on the wire, provided that no client has
// asked to see or change requests.
void LightTab::prepare_navigation(const Json& params) {
  loader_->prepare_navigation();
  const auto url = url::Url::parse(params["url"].string());
  if (process_->has_spoken() || !url || !url->is_http() || params.members().size() > 1) return;
  const auto concerns_requests = [](const auto& command) {
    return StandingSettings::is_setting(command.method) && !command.method.starts_with("Page.") &&
           !command.method.starts_with("Runtime.") && !command.method.starts_with("Log.");
  };
  if (std::ranges::none_of(settings_.all(), concerns_requests) &&
      std::ranges::none_of(pending_, concerns_requests))
    loader_->preload(*url);
}

Task<> LightTab::answer_await_document(std::string session, int64_t id, io::Milliseconds timeout) {
  const Result<Json> outcome = co_await loader_->document().await_end(timeout);
  if (const auto found = sessions_.find(session); found != sessions_.end())
    found->second.deliver(cdp::reply(id, outcome, session));
}

void LightTab::watch_if_awaited() {
  if (!pending_.empty() && !has_open_dialog_)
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
    if (!accept_reply(*envelope, message)) return;
  } else if (is_entering_ || is_hosts_event(envelope->method)) {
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

bool LightTab::accept_reply(const cdp::Envelope& reply, std::string_view message) {
  const auto command = std::ranges::find_if(pending_, [&reply](const Pending& each) {
    return each.id == reply.id && each.session == reply.session;
  });
  if (command == pending_.end()) return false;
  if (StandingSettings::is_setting(command->method) &&
      !message.starts_with(concat(R"({"id":)", command->id, R"(,"error")")))
    settings_.remember({command->session, command->method, command->params()});
  pending_.erase(command);
  return true;
}

void LightTab::observe_event(const cdp::Envelope& event) {
  if (event.method == "Page.javascriptDialogOpening") has_open_dialog_ = true;
  if (event.method != "Page.javascriptDialogClosed") return;
  has_open_dialog_ = false;
  if (!event.parse_params().value_or(Json())["result"].boolean()) is_asked_to_close_ = false;
}

}  // namespace skiff::browser
