#include "host/script/pages.h"

#include "base/strings.h"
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
  targets_.erase(last_used_);
  while (!targets_.empty()) close(targets_.begin()->first);
}

driver::Tab* Pages::find_tab(const std::string& target) const {
  if (!context_) return nullptr;
  for (const auto& [number, tab] : context_->tabs())
    if (tab->target() == target && !tab->is_closed()) return tab.get();
  return nullptr;
}

driver::Tab* Pages::tab_of(Handle handle) const {
  driver::Tab* newest = nullptr;
  if (const auto found = targets_.find(handle); found != targets_.end())
    for (const std::string& target : found->second)
      if (driver::Tab* tab = find_tab(target)) newest = tab;
  return newest;
}

void Pages::close(Handle handle) {
  if (const auto closed = targets_.extract(handle))
    for (const std::string& target : closed.mapped())
      if (driver::Tab* tab = find_tab(target)) context_->close_tab(*tab);
}

Task<Result<driver::Tab*>> Pages::open(Handle handle) {
  const io::Semaphore::Permit turn = co_await session_.turns().acquire();
  // A browser that has died gets a new context, which ends the old one.
  if (context_ && !context_->is_alive()) context_ = nullptr;
  context_ = CO_TRY(session_.context());
  if (driver::Tab* tab = tab_of(handle)) co_return tab;
  driver::Tab* tab = CO_TRY(context_->open_tab());
  targets_[handle] = {tab->target()};
  co_return tab;
}

Task<Result<void>> Pages::load(Handle handle, const tools::Tool& tool, const Json& given) {
  const Json arguments = CO_UNWRAP(tools::check_arguments(tool, given, session_.secrets()));
  const std::string address = CO_UNWRAP(session_.secrets().expand_url(arguments["url"].string()));
  const std::string& state = arguments["waitUntil"].string();
  const io::Milliseconds timeout = arguments["timeout"].integer();
  driver::Tab* tab = CO_TRY(open(handle));
  const tools::Load outcome = CO_TRY(tools::load_page(*tab, address, state, timeout));
  if (outcome == tools::Load::Unfinished)
    co_return fail(driver::navigation_timeout,
                   concat("the page did not reach ", state, " within ", timeout, " ms"));
  if (outcome == tools::Load::Download) co_await context_->downloads().wait_until_begun(download_notice_time);
  co_await session_.checkpoint();
  co_return {};
}

Task<Json> Pages::navigate(Handle handle, const tools::Tool& tool, Json arguments) {
  last_used_ = handle;
  const Result<void> loaded = co_await load(handle, tool, arguments);
  if (loaded) co_return Json::object();
  close(handle);
  tools::Reply reply = tools::error_reply(loaded.error());
  reply.text = session_.secrets().scrub(reply.text);
  co_return failure(tool, reply);
}

void Pages::follow_new_window(Handle handle, int64_t newest_before) {
  const driver::Tab* current = session_.current_tab();
  const auto is_current = [current](const auto& entry) { return entry.second.get() == current; };
  if (!std::any_of(context_->tabs().upper_bound(newest_before), context_->tabs().end(), is_current)) return;
  const auto owns_it = [current](const auto& entry) {
    return std::ranges::contains(entry.second, current->target());
  };
  if (std::ranges::none_of(targets_, owns_it)) targets_[handle].push_back(current->target());
}

Task<Json> Pages::call(Handle handle, const tools::Tool& tool, Json arguments) {
  if (tool.name == "screenshot" && !tools::given_arguments(tool, arguments).contains("path"))
    co_return Json{{"error", tools::cannot_show_pictures}};
  if (context_ && !context_->is_alive()) context_ = nullptr;
  const driver::Tab* tab = tab_of(handle);
  if (!tab && targets_.contains(handle))
    co_return Json{{"error", "page handle is no longer valid; its window or the browser has closed"}};

  const int64_t newest = tab ? context_->tabs().rbegin()->first : 0;
  if (tab) {
    session_.switch_to(*tab);
    last_used_ = handle;
  }
  const tools::Reply reply = co_await tools::call_tool(tool, session_, std::move(arguments));
  if (tab && context_) follow_new_window(handle, newest);
  co_return reply.is_error ? failure(tool, reply) : Json{{"text", reply.text}};
}

}  // namespace skiff::script
