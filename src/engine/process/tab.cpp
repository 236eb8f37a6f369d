#include "engine/process/tab.h"

#include <unistd.h>

#include "base/strings.h"
#include "engine/devtools/client_code.h"
#include "engine/js/locale.h"
#include "engine/js/script_scope.h"
#include "engine/js/vm.h"
#include "engine/page/navigation.h"
#include "engine/process/panda_script.h"
#include "engine/runtime/activity.h"
#include "engine/runtime/clock.h"
#include "engine/runtime/host_link.h"
#include "engine/runtime/host_services.h"
#include "engine/runtime/throttle.h"
#include "engine/runtime/watchdog.h"
#include "engine/web/html/new_window.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/settings.h"
#include "engine/web/html/window.h"
#include "engine/web/messaging/broadcast_channel.h"
#include "engine/web/storage/storage_area.h"

namespace skiff::process {
namespace {

// A busy page's messages wait at most this long for a write.
constexpr double flush_interval_ms = 1;
// Beyond V8's heap a tab needs room for code, buffers and the DOM's text.
constexpr size_t base_memory_mb = 256;
// In all, since a closed one keeps its memory.
constexpr size_t max_popups = 128;

// So that requests do not pile up while no script runs.
std::atomic<bool> is_payment_due = false;

void pay_throttle(v8::Isolate*, void*) {
  runtime::throttle::pay();
  is_payment_due = false;
}

void compile_for_host(const Json& params, const std::string& source) {
  const js::RealmScope realm(page::Page::open_pages().front()->main_frame().window().main_realm());
  runtime::notify_host(
      "script.code", {},
      devtools::make_client_code(params["isFunction"].boolean() ? devtools::as_expression(source) : source));
}

}  // namespace

Tab::Tab() {
  targets_.emplace_back(nullptr);
  page::Page::wait_for_answer = [this](page::OpenDialog& dialog) { wait_for_answer(dialog); };
  page::Page::open_popup = [this](const web::Document& opener) {
    return targets_.size() > max_popups ? nullptr : &targets_.emplace_back(&opener).page;
  };
  web::on_popup = [this](web::Navigable& opener, web::Navigable& popup, const url::Url& url) {
    announce_popup(static_cast<page::Frame&>(opener), static_cast<page::Frame&>(popup), url);
  };
}

Tab::Target* Tab::find_target(const std::string& id) {
  const auto found =
      std::ranges::find(targets_, id, [](const Target& target) { return target.page.main_frame().id(); });
  return found == targets_.end() ? nullptr : &*found;
}

Tab::Target& Tab::target_of(const std::string& session) {
  const auto popup = popup_sessions_.find(session);
  return popup == popup_sessions_.end() ? targets_.front() : *popup->second;
}

// Script is on the stack, so only commands that run none go ahead. Leaving the page dismisses the dialog.
void Tab::wait_for_answer(page::OpenDialog& dialog) {
  using runtime::Verdict;
  const page::Page& blocked = dialog.frame.page();
  const auto judge = [&](const channel::Message& message) {
    const Json body = Json::parse(message.json).value_or(Json());
    const std::string& method = body["method"].string();
    const std::string& session =
        (message.type == channel::Type::Cdp ? body : body["params"])["sessionId"].string();
    if (is_one_of(method, {"Page.handleJavaScriptDialog", "Page.getNavigationHistory", "session.attach"}))
      return Verdict::Take;
    if (is_one_of(method, {"session.detach", "Page.disable"})) dialog.sessions.erase(session);
    const bool leaves =
        method == "window.discard"
            ? body["params"]["targetId"].string() == blocked.main_frame().id()
            : is_one_of(method, {"Page.navigate", "Page.reload", "Page.navigateToHistoryEntry"}) &&
                  &target_of(session).page == &blocked;
    return leaves || dialog.sessions.empty() ? Verdict::LeaveAndStop : Verdict::Leave;
  };
  while (!dialog.is_closed) {
    const std::optional<channel::Message> message = runtime::wait_for_message(judge);
    if (!message) break;
    receive(*message);
  }
  runtime::flush_to_host();
}

void Tab::handle_cdp(std::string_view json) {
  // The host has parsed it already, to route it.
  Json message = Json::parse(json).value_or(Json());
  Target& target = target_of(message["sessionId"].string());
  target.devtools.handle_message(std::move(message));
}

void Tab::detach(Target& target, const std::string& session) {
  target.devtools.detach(session);
  popup_sessions_.erase(session);
}

void Tab::run(int socket) {
  js::allow_threads();
  v8::Isolate* isolate = js::isolate();
  const auto stop_if_asked = [isolate](std::string_view cdp) {
    if (devtools::is_command(cdp, "Runtime.terminateExecution")) isolate->TerminateExecution();
  };
  // What was said before a long task began must not wait for its end.
  const auto on_tick = [isolate] {
    if (runtime::throttle::is_on() && !is_payment_due.exchange(true))
      isolate->RequestInterrupt(pay_throttle, nullptr);
    runtime::flush_to_host();
    runtime::watchdog::check();
  };
  runtime::connect_to_host(socket,
                           {.on_message = [this](const channel::Message& message) { receive(message); },
                            .on_urgent_cdp = stop_if_asked,
                            .on_tick = on_tick});
  runtime::EventLoop::current().run(*this);
  _exit(0);
}

void Tab::receive(const channel::Message& message) {
  if (message.type == channel::Type::Cdp) return handle_cdp(message.json);
  const Json body = Json::parse(message.json).value_or(Json());
  const std::string& session = body["params"]["sessionId"].string();
  Target* target = find_target(body["params"]["targetId"].string());
  if (message.type == channel::Type::Start)
    apply_settings(body);
  else if (target && body["method"].string() == "session.attach")
    popup_sessions_[session] = target;
  else if (target && body["method"].string() == "session.detach")
    detach(*target, session);
  else if (target && target->page.has_left())
    return;
  else if (target && body["method"].string() == "window.discard")
    target->page.close();
  else if (target && body["method"].string() == "process.enter")
    enter_process(*target, body["params"]);
  else if (body["method"].string() == "broadcast.post")
    web::receive_broadcast(body["params"], message.bytes);
  else if (body["method"].string() == "storage.changed")
    web::receive_storage_change(body["params"]);
  else if (body["method"].string() == "script.run")
    run_panda_script(body["params"], message.bytes);
  else if (body["method"].string() == "script.compile")
    compile_for_host(body["params"], message.bytes);
  else if (body["method"].string() == "script.code")
    devtools::offer_client_code(message.bytes);
  else if (target)
    target->window.receive(body);
}

// In one task, so that nothing runs on the blank page in between.
void Tab::enter_process(Target& target, const Json& notice) {
  for (const Json& setting : notice["settings"].items()) target.devtools.handle_message(setting);
  page::Navigation::enter_process(target.page, notice);
}

void Tab::apply_settings(const Json& given) {
  page::Frame& frame = targets_.front().page.main_frame();
  frame.set_id(given["targetId"].string());
  frame.window().show(frame.document(), runtime::page_time_ms());

  web::Settings& settings = web::settings;
  settings.user_agent = given["userAgent"].string();
  if (given["locale"].is_string()) settings.locale = given["locale"].string();
  settings.viewport_width = static_cast<int>(given["viewport"]["width"].integer(settings.viewport_width));
  settings.viewport_height = static_cast<int>(given["viewport"]["height"].integer(settings.viewport_height));
  if (const Json* names = given.find("loadResources")) {
    const auto loads = [names](const char* name) {
      return std::ranges::contains(names->items(), Json(name)) ||
             std::ranges::contains(names->items(), Json("full"));
    };
    settings.loads_frames = loads("iframe");
    settings.loads_stylesheets = loads("stylesheet");
    settings.loads_workers = loads("worker");
    settings.loads_images = loads("image");
  }
  std::vector<std::string> layers;
  for (const Json& layer : given["sandbox"].items()) layers.push_back(layer.string());
  web::Sandbox::of_tab() = web::Sandbox(std::move(layers));
  js::set_locale(settings.locale);
  js::set_time_zone(given["timezone"].string());
  runtime::watchdog::configure(given["watchdogMs"].number(),
                               base_memory_mb + (2 * js::Vm::current().options().max_heap_mb),
                               [isolate = js::isolate()] { isolate->TerminateExecution(); });
}

void Tab::run_task(runtime::Task& task) {
  const v8::HandleScope handles(js::isolate());
  runtime::watchdog::task_started();
  runtime::throttle::work_started();
  {
    const runtime::ActivitySpan running(runtime::Activity::Task);
    task();
    js::perform_microtask_checkpoint();
  }
  runtime::throttle::pay();
  // By index, because a wait's script may open a popup.
  for (size_t i = 0; i < page::Page::open_pages().size(); ++i)
    page::Page::open_pages()[i]->waits.after_task();
  runtime::watchdog::task_ended();
  if (const double now_ms = runtime::real_time_ms(); now_ms - last_flush_ms_ > flush_interval_ms) {
    last_flush_ms_ = now_ms;
    flush();
  }
}

void Tab::flush() {
  for (Target& target : targets_) target.window.report_new_title();
  runtime::flush_to_host();
}

bool Tab::on_idle() {
  const v8::HandleScope handles(js::isolate());
  runtime::watchdog::task_started();
  const bool made_work = std::ranges::any_of(std::vector(page::Page::open_pages()),
                                             [](page::Page* page) { return page->waits.on_idle(); });
  runtime::watchdog::task_ended();
  flush();
  // It stayed only for requests that outlive their page.
  const page::Page& first = targets_.front().page;
  if (first.has_left() && first.network.in_flight() == 0 && page::Page::open_pages().empty()) _exit(0);
  return made_work;
}

}  // namespace skiff::process
