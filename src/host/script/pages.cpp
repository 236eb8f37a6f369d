#include "host/script/pages.h"

#include "base/strings.h"
#include "host/driver/needs.h"
#include "host/io/log.h"
#include "host/tools/arguments.h"
#include "host/tools/call.h"
#include "host/tools/loading.h"

namespace skiff::script {
namespace {

// Chromium tells of a download a moment after the navigation that it ends.
constexpr io::Milliseconds download_notice_time = 2000;

Json failure(const tools::Tool& tool, const tools::Reply& reply) {
  const auto caused = [&](std::string message) { return Json{{"error", message}, {"cause", reply.text}}; };
  constexpr std::string_view failed = "navigation failed: ";
  if (tool.name == "goto" && reply.text.starts_with(failed))
    return {{"error", "navigation failed"}, {"cause", reply.text.substr(failed.size())}};
  if (reply.error_kind.empty()) return {{"error", reply.text}};
  if (reply.error_kind == driver::frame_not_loaded.name)
    return caused("no page loaded - run page.goto(url) first");
  if (tool.name == "goto" && reply.error_kind == driver::navigation_timeout.name)
    return caused("navigation timed out");
  return caused(concat(tool.name, " failed: ", reply.error_kind));
}

}  // namespace

Pages::Pages(tools::Session& session) : session_(session) { session_.serves_script = true; }

Pages::~Pages() {
  session_.serves_script = false;
  if (const driver::Tab* kept = tab_of(last_used_)) session_.switch_to(*kept);
  tabs_.erase(last_used_);
  while (!tabs_.empty()) close(tabs_.begin()->first);
}

driver::Tab* Pages::find_tab(int64_t number) const {
  return session_.live_context() ? session_.live_context()->tab_numbered(number) : nullptr;
}

driver::Tab* Pages::tab_of(Handle handle) const {
  driver::Tab* newest = nullptr;
  if (const auto found = tabs_.find(handle); found != tabs_.end())
    for (const int64_t number : found->second)
      if (driver::Tab* tab = find_tab(number)) newest = tab;
  return newest;
}

void Pages::adopt(Handle handle, const driver::Tab& tab) {
  if (const driver::Context* context = session_.live_context()) tabs_[handle] = {context->number_of(tab)};
}

void Pages::close(Handle handle) {
  if (const auto closed = tabs_.extract(handle))
    for (const int64_t number : closed.mapped())
      if (driver::Tab* tab = find_tab(number)) session_.live_context()->close_tab(*tab);
}

Task<Result<driver::Tab*>> Pages::open(Handle handle) {
  const io::Semaphore::Permit turn = co_await session_.turns().acquire();
  driver::Context* context = CO_TRY(session_.context());
  if (driver::Tab* tab = tab_of(handle)) co_return tab;
  driver::Tab* tab = CO_TRY(context->open_tab());
  tabs_[handle] = {context->number_of(*tab)};
  co_return tab;
}

std::shared_ptr<void> Pages::hold_engine() {
  ++holds_;
  return {nullptr, [this](void*) {
            --holds_;
            hold_ended_.notify();
          }};
}

Task<> Pages::follow_needs(Handle handle) {
  if (!session_.launcher().options().moves_to_chromium) co_return;
  const io::Semaphore::Permit turn = co_await session_.turns().acquire();
  if (!tab_of(handle) || !co_await driver::find_unmet_need(*tab_of(handle))) co_return;
  while (holds_ > 0) co_await hold_ended_.changed();
  if (const driver::Tab* tab = tab_of(handle)) session_.switch_to(*tab);
  if (const std::string notice = co_await session_.follow_needs(); !notice.empty())
    log::warn("engine", notice);
}

Task<Result<void>> Pages::load(Handle handle, const tools::Tool& tool, const Json& given) {
  const Json arguments = CO_UNWRAP(tools::check_arguments(tool, given, session_.secrets()));
  const std::string address = CO_UNWRAP(session_.secrets().expand_url(arguments["url"].string()));
  const std::string& state = arguments["waitUntil"].string();
  const io::Milliseconds timeout = arguments["timeout"].integer();
  driver::Tab* tab = CO_TRY(open(handle));
  const std::shared_ptr<void> hold = hold_engine();
  const tools::Load outcome = CO_TRY(tools::load_page(*tab, address, state, timeout));
  if (outcome == tools::Load::Unfinished)
    co_return fail(driver::navigation_timeout,
                   concat("the page did not reach ", state, " within ", timeout, " ms"));
  if (driver::Context* context = session_.live_context(); context && outcome == tools::Load::Download)
    co_await context->downloads().wait_until_begun(download_notice_time);
  co_await session_.checkpoint();
  co_return {};
}

Task<Json> Pages::navigate(Handle handle, const tools::Tool& tool, Json arguments) {
  last_used_ = handle;
  const Result<void> loaded = co_await load(handle, tool, arguments);
  if (loaded) co_await follow_needs(handle);
  if (loaded) co_return Json::object();
  close(handle);
  tools::Reply reply = tools::error_reply(loaded.error());
  reply.text = session_.secrets().scrub(reply.text);
  co_return failure(tool, reply);
}

void Pages::follow_new_window(Handle handle, int64_t newest_before) {
  const driver::Tab* current = session_.current_tab();
  if (!current || !session_.live_context()) return;
  const int64_t number = session_.live_context()->number_of(*current);
  const auto owns_it = [number](const auto& entry) { return std::ranges::contains(entry.second, number); };
  if (number > newest_before && std::ranges::none_of(tabs_, owns_it)) tabs_[handle].push_back(number);
}

Task<Json> Pages::call(Handle handle, const tools::Tool& tool, Json arguments) {
  if (tool.name == "screenshot" && !tools::given_arguments(tool, arguments).contains("path"))
    co_return Json{{"error", tools::cannot_show_pictures}};
  // Another handle's load may be moving the session.
  std::ignore = co_await session_.turns().acquire();
  const driver::Tab* tab = tab_of(handle);
  if (!tab && tabs_.contains(handle))
    co_return Json{{"error", "page handle is no longer valid; its window or the browser has closed"}};

  const int64_t newest = tab ? session_.live_context()->last_tab_number() : 0;
  if (tab) {
    session_.switch_to(*tab);
    last_used_ = handle;
  }
  const tools::Reply reply = co_await tools::call_tool(tool, session_, std::move(arguments));
  if (tab) follow_new_window(handle, newest);
  co_await follow_needs(handle);
  co_return reply.is_error ? failure(tool, reply) : Json{{"text", reply.text}};
}

}  // namespace skiff::script
