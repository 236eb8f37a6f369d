#include "base/strings.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/loading.h"

namespace skiff::tools {
namespace {

constexpr io::Milliseconds default_load_time = 10000;
// Chromium tells of a download a moment after the navigation that it ends.
constexpr io::Milliseconds download_notice_time = 2000;

Task<Result<Reply>> visit(driver::Context& context, driver::Tab& tab, std::string address,
                          std::string_view state, io::Milliseconds timeout) {
  const Load load = CO_TRY(load_page(tab, std::move(address), state, timeout));
  if (load == Load::Download) {
    co_await context.downloads().wait_until_begun(download_notice_time);
    co_return Reply("The URL is a download, and the page stays; see downloads.");
  }
  const std::string status = describe_status(CO_TRY(tab.status()));
  if (load == Load::Finished) co_return concat("Navigated. HTTP ", status, ".");
  co_return concat("Navigation started (HTTP ", status,
                   ") but the page did not finish loading before the timeout.");
}

struct Goto {
  Unexpanded url;
  int64_t timeout = default_load_time;
  std::string wait_until;

  static Tool declare() {
    return tool<Goto>({"goto", "Open a URL",
                       "Load a URL in the current tab, where it stays for later calls. Check the HTTP "
                       "status, then read tree. If "
                       "content is missing, use waitUntil networkidle.",
                       Recorded | ReportsPageState | OpenWorld},
                      {param("url", &Goto::url, "The address; https:// is assumed."),
                       param("timeout", &Goto::timeout, "Milliseconds to wait."),
                       param("waitUntil", &Goto::wait_until, "The load state to wait for.")
                           .one_of({load_states.begin(), load_states.end()})
                           .or_else("load")});
  }

  Task<Result<Reply>> run(Session& session) const {
    std::string address = CO_UNWRAP(session.secrets().expand_url(url.text));
    driver::Tab* tab = CO_TRY(session.tab());
    driver::Context* context = CO_TRY(session.context());
    co_return co_await visit(*context, *tab, std::move(address), wait_until, timeout);
  }
};

struct History {
  std::string action;

  static Tool declare() {
    return tool<History>(
        {"history", "Go back, forward or reload", "Go back or forward in the current tab, or reload it.",
         Recorded | ReportsPageState | OpenWorld | NotIdempotent},
        {param("action", &History::action, "Where to go.").one_of({"back", "forward", "reload"})});
  }

  Task<Result<void>> traverse(driver::Tab& tab) const {
    const Json history = CO_TRY(tab.call("Page.getNavigationHistory"));
    const int64_t index = history["currentIndex"].integer() + (action == "back" ? -1 : 1);
    const Json& entry = history["entries"].at(index);
    // Chromium keeps the blank page that a tab is born with.
    if (entry.is_null() || (index == 0 && entry["url"].string() == "about:blank"))
      co_return fail(driver::invalid_params, concat("there is no page to go ", action, " to"));
    CO_TRY(tab.call("Page.navigateToHistoryEntry", {{"entryId", entry["id"]}}));
    co_return {};
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    if (action == "reload")
      CO_TRY(tab->call("Page.reload"));
    else
      CO_TRY(traverse(*tab));
    const std::string outcome = CO_TRY(settle(session, *tab));
    co_return concat(action == "reload" ? "Reloaded" : "Went " + action, ". ", outcome);
  }
};

struct Tabs {
  std::string action;
  std::optional<int64_t> id;
  std::optional<Unexpanded> url;

  static Tool declare() {
    return tool<Tabs>(
        {"tabs", "Manage tabs",
         "List, open, switch to or close tabs, which share cookies. Other tools act on the current tab.",
         OpenWorld | NotIdempotent},
        {param("action", &Tabs::action, "What to do.").one_of({"list", "open", "switch", "close"}),
         param("id", &Tabs::id, "The tab to switch to or close; close defaults to the current one."),
         param("url", &Tabs::url, "The page for a new tab.")});
  }

  static Task<Result<Reply>> list(Session& session, const driver::Context& context) {
    Json entries = Json::array();
    for (const auto& [number, tab] : context.tabs()) {
      const Json status = (co_await tab->status()).value_or(Json());
      Json entry{{"id", number}, {"url", tab->url()}};
      if (!status["title"].string().empty()) entry.set("title", status["title"]);
      if (tab.get() == session.current_tab()) entry.set("current", true);
      entries.push(std::move(entry));
    }
    co_return entries.dump();
  }

  Task<Result<Reply>> open(Session& session, driver::Context& context) const {
    const std::string address = CO_UNWRAP(session.secrets().expand_url(url.value_or(Unexpanded()).text));
    driver::Tab* tab = CO_TRY(context.open_tab());
    std::string text = concat("Opened tab ", context.tabs().rbegin()->first, ".");
    if (url) {
      const Result<Reply> visited = co_await visit(context, *tab, address, "load", default_load_time);
      if (!visited) context.close_tab(*tab);
      text += ' ' + CO_UNWRAP(visited).text;
    }
    session.switch_to(*tab);
    co_return text;
  }

  Result<Reply> switch_or_close(Session& session, driver::Context& context) const {
    const auto is_meant = [&](const auto& entry) {
      return id ? entry.first == *id : action == "close" && entry.second.get() == session.current_tab();
    };
    const auto found = std::ranges::find_if(context.tabs(), is_meant);
    if (found == context.tabs().end())
      return fail(driver::invalid_params, "give the id of an open tab; list shows them");
    const int64_t number = found->first;
    driver::Tab& tab = *found->second;
    if (action == "close") {
      context.close_tab(tab);
      return concat("Closed tab ", number, ".");
    }
    session.switch_to(tab);
    tab.send("Page.bringToFront");
    return concat("Switched to tab ", number, ". Page url: ", tab.url());
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Context* context = CO_TRY(session.context());
    co_await context->adopt_popups();
    context->drop_closed_tabs();
    if (action == "list") co_return co_await list(session, *context);
    if (action == "open") co_return co_await open(session, *context);
    co_return switch_or_close(session, *context);
  }
};

}  // namespace

std::vector<Tool> navigation_tools() { return {Goto::declare(), History::declare(), Tabs::declare()}; }

}  // namespace skiff::tools
