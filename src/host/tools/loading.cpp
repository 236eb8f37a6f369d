#include "host/tools/loading.h"

#include "base/strings.h"

namespace skiff::tools {
namespace {

constexpr io::Milliseconds settle_time = 10000;

}  // namespace

Task<Result<std::string>> wait_until_settled(driver::Tab& tab, io::Milliseconds limit) {
  const Result<Json> settled = co_await tab.wait_for_state("settled", limit);
  if (!settled && (tab.dialog() || settled.error().kind == cdp::unknown_session)) co_return "";
  if (!settled) co_return std::unexpected(settled.error());
  if ((*settled)["met"].boolean()) co_return "";
  co_return concat("\nThe page is still busy: ", (*settled)["pending"].string(), ".");
}

Task<Result<Load>> load_page(driver::Tab& tab, std::string address, std::string_view state,
                             io::Milliseconds timeout) {
  const io::Deadline deadline(timeout);
  if (CO_TRY(tab.navigate(std::move(address), timeout)) == driver::Tab::Arrival::Download)
    co_return Load::Download;
  const Json reached = CO_TRY(tab.wait_for_state(state, deadline.remaining()));
  CO_TRY(tab.await_document(0));
  co_return reached["met"].boolean() ? Load::Finished : Load::Unfinished;
}

Task<Result<std::string>> settle(Session& session, driver::Tab& tab) {
  driver::Context* context = CO_TRY(session.context());
  std::string problems = CO_TRY(wait_until_settled(tab, settle_time));
  std::string news;
  if (driver::Tab* popup = co_await context->adopt_popups()) {
    problems = CO_TRY(wait_until_settled(*popup, settle_time));
    session.switch_to(*popup);
    if (!popup->is_closed()) news = "Opened a new window; tools now act on it. ";
  }
  driver::Tab* current = session.current_tab();
  const Result<Json> probed = current ? co_await current->status() : Json();
  // A window's session ends a moment before its target does.
  if (!probed && probed.error().kind == cdp::unknown_session) current->mark_closed();
  if (tab.is_closed()) news.insert(0, "The window closed. ");
  current = session.current_tab();
  if (!current) co_return news + "No page is left; call goto.";

  Json status = probed.value_or(Json());
  if (!probed) status = CO_TRY(current->status());
  if (status.contains("navigateError"))
    problems += concat("\nnavigation failed: ", status["navigateError"].string());
  for (const std::string& name : context->downloads().take_new_names())
    problems += concat("\nBegan downloading ", Json(name).dump(), "; see downloads.");
  if (const auto& dialog = current->dialog())
    problems += concat("\nThe page opened the ", dialog->describe(), "; answer it with the dialog tool.");
  co_return concat(news, "Page url: ", status["url"].string(), ", title: ", describe_title(status), problems);
}

std::string host_of(std::string_view url) {
  return std::string(url::Url::parse(url).value_or(url::Url()).hostname());
}

std::string describe_status(const Json& status) {
  const auto code = static_cast<int>(status["httpStatus"].integer());
  if (code == 0) return "unknown";
  const std::string_view phrase = net::reason_phrase(code);
  return concat(code, phrase.empty() ? "" : " ", phrase);
}

std::string describe_title(const Json& status) {
  const std::string& title = status["title"].string();
  return title.empty() ? "(none)" : title;
}

std::string describe_alerts(driver::Tab& tab) {
  std::string lines;
  for (const driver::Dialog& alert : tab.take_alerts())
    lines += concat("\nAccepted the ", alert.describe(), ".");
  return lines;
}

}  // namespace skiff::tools
