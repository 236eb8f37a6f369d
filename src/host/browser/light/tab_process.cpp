// The processes under a tab: its first, a fresh one for another site or a grown heap, and the one after a
// crash.
#include "base/strings.h"
#include "host/browser/light/light_tab.h"
#include "host/io/log.h"
#include "host/io/timezone.h"
#include "host/net/site.h"

namespace skiff::browser {
namespace {

// A page that moves on again and again must not pile up processes.
constexpr size_t max_retired_processes = 2;
// Pages that have been left stay in a heap long after they are dead, and ending the process frees them more
// cheaply than collecting would. All processes share this allowance.
constexpr size_t max_dead_pages = 32;

}  // namespace

Result<void> LightTab::start_process() {
  static const std::string default_timezone = io::machine_timezone();
  Json settings{{"targetId", id_},
                {"userAgent", network_.options().user_agent},
                {"locale", network_.options().locale},
                {"timezone", options_.timezone.empty() ? default_timezone : options_.timezone},
                {"viewport", {{"width", window.width}, {"height", window.height}}},
                {"sandbox", sandbox},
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

bool LightTab::needs_fresh_process(const url::Url& document) const {
  // A process that may read files takes no web page, and the other way round.
  const bool is_file = document.scheme() == "file";
  if (is_file != process_->grants().has_files()) return !process_->grants().is_empty();
  if (has_joined_ || process_->tab_count() > 1 || settings_.is_recording()) return false;
  const std::optional<url::Url>& last = process_->last_page();
  if (!last || is_file) return false;
  return !net::is_same_site(*last, document) ||
         process_->page_count() * zygote_.child_count() > max_dead_pages;
}

void LightTab::on_page_left(EngineProcess::Handover handover, Json state) {
  part_with_process();
  if (const Result<void> started = start_process(); !started) return report_crash(started.error().message);
  Json settings = Json::array();
  for (const auto& [session, method, params] : settings_.all())
    settings.push({{"id", host_command_id}, {"method", method}, {"params", params}, {"sessionId", session}});
  is_entering_ = true;
  process_->enter(std::move(handover), std::move(state), std::move(settings));
  for (const Pending& command : pending_) ask_again(command);
  if (is_asked_to_close_) notify_page("window.requestClose");
  watchdog_.relax();
  watch_if_awaited();
}

void LightTab::part_with_process() {
  std::shared_ptr<EngineProcess> old = std::exchange(process_, nullptr);
  for (const auto& [id, session] : sessions_)
    old->notify("session.detach", {{"sessionId", id}, {"targetId", id_}});
  if (old->tab_count() > 1) return old->remove_tab(id_);
  std::erase_if(retired_, [](const Retired& each) { return !each.process; });
  if (retired_.size() == max_retired_processes) retired_.pop_front();
  old->retire(retired_.emplace_back());
  retired_.back().process = std::move(old);
}

// The old process has answered all that it acted on. What is left is waiting, or was never read.
void LightTab::ask_again(const Pending& command) {
  if (command.method == "Page.crash") return process_->end_after(0, "a client asked for a crash");
  if (!command.method.starts_with("LP.wait")) return process_->send_cdp(command.message);
  Json params = command.params();
  if (params["timeout"].is_number())
    params.set("timeout", params["timeout"].number() - static_cast<double>(io::now() - command.sent_at));
  process_->send_cdp(cdp::command(command.id, command.method, params, command.session));
}

void LightTab::on_process_ended(const std::string& reason) {
  // The reason may be the process's own.
  crash_reason_ = reason;
  process_->remove_tab(id_);
  process_.reset();
  report_crash(crash_reason_);
}

void LightTab::report_crash(const std::string& reason) {
  crash_reason_ = reason;
  log::info("engine", crash_reason_);
  watchdog_.relax();
  has_open_dialog_ = is_entering_ = false;
  loader_->document().end(concat(cdp::crashed.name, ": ", crash_reason_));
  for (const Pending& command : std::exchange(pending_, {}))
    if (const auto session = sessions_.find(command.session); session != sessions_.end())
      session->second.deliver(cdp::reply(command.id, fail(cdp::crashed, crash_reason_), command.session));
  for (const auto& [id, session] : sessions_) session.deliver(cdp::event("Inspector.targetCrashed", {}, id));
  on_crash();
}

Result<void> LightTab::revive() {
  TRY(start_process());
  for (const auto& [id, session] : sessions_)
    session.deliver(cdp::event("Inspector.targetReloadedAfterCrash", {}, id));
  for (const auto& [session, method, params] : settings_.all())
    process_->send_cdp(cdp::command(host_command_id, method, params, session));
  return {};
}

}  // namespace skiff::browser
