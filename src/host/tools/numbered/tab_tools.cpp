#include "base/strings.h"
#include "host/tools/loading.h"
#include "host/tools/numbered/numbered_tool.h"

// Tabs, and loading pages into them.
namespace skiff::tools::numbered {
namespace {

using driver::Tab;
using Outcome = Task<Result<ToolResult>>;

constexpr io::Milliseconds load_time = 90000;

// Gives where the tab has landed, spelled as it was asked for if that is the same place.
Task<Result<std::string>> load(Tab& tab, const std::string& address) {
  const auto url = url::Url::parse(driver::complete_url(address));
  if (url && !url->is_http() && !url->is_about_blank())
    co_return fail(
        concat("Navigation failed: UnsupportedProtocol: ", url->scheme(), ": URLs cannot be opened"));
  const Result<Load> loaded = co_await load_page(tab, address, "load", load_time);
  if (!loaded && loaded.error().kind == driver::dialog_open) co_return address;
  if (!loaded)
    co_return fail("Navigation failed: " + replace_all(loaded.error().message, "navigation failed: ", ""));
  if (*loaded == Load::Download) co_return fail("Navigation failed: the URL is a download, not a page");
  co_return concat(url && url->href() == tab.url() ? address : tab.url(),
                   *loaded == Load::Unfinished ? "\nThe page is still loading." : "");
}

Outcome navigate(Workspace& workspace, const Json& arguments) {
  Tab& tab = *CO_TRY(workspace.page());
  co_return ToolResult{"Navigated to " + CO_TRY(load(tab, arguments["url"].string()))};
}

Outcome list_tabs(Workspace& workspace, const Json&) {
  const Tab* active = CO_TRY(workspace.active_tab());
  std::string text = "Tabs:";
  for (const auto& [number, tab] : CO_TRY(workspace.session.context())->tabs()) {
    const Json status = (co_await tab->status()).value_or(Json());
    text += concat('\n', tab.get() == active ? "→ " : "  ", "[tab ", number, "] ", status["title"].string(),
                   ", ", tab->url());
  }
  co_return ToolResult{text};
}

Outcome open_tab(Workspace& workspace, const Json& arguments) {
  CO_TRY(workspace.active_tab());
  driver::Context& context = *CO_TRY(workspace.session.context());
  Tab& tab = *CO_TRY(context.open_tab());
  std::string text = concat("Opened tab ", context.number_of(tab));
  if (const Json* address = arguments.find("url")) {
    const Result<std::string> landing = co_await load(tab, address->string());
    if (!landing) context.close_tab(tab);
    text += " at " + CO_UNWRAP(landing);
  }
  workspace.activate(tab);
  co_return ToolResult{text};
}

Task<Result<Tab*>> tab_named_in(Workspace& workspace, const Json& arguments) {
  Tab* active = CO_TRY(workspace.active_tab());
  if (!arguments.contains("tab_id")) co_return active;
  Tab* tab = CO_TRY(workspace.session.context())->tab_numbered(arguments["tab_id"].integer());
  if (!tab) co_return fail(concat("Tab ", arguments["tab_id"].integer(), " not found"));
  co_return tab;
}

Outcome switch_tab(Workspace& workspace, const Json& arguments) {
  workspace.activate(*CO_TRY(tab_named_in(workspace, arguments)));
  co_return ToolResult{concat("Switched to tab ", arguments["tab_id"].integer())};
}

Outcome close_tab(Workspace& workspace, const Json& arguments) {
  Tab& tab = *CO_TRY(tab_named_in(workspace, arguments));
  CO_TRY(workspace.session.context())->close_tab(tab);
  workspace.activate(*CO_TRY(workspace.active_tab()));
  co_return ToolResult{"Closed tab"};
}

}  // namespace

std::vector<NumberedTool> tab_tools() {
  return {
      {{{"navigate", "Open a URL", "Load a page in the active tab. Then call analyze_page.", OpenWorld},
        Shape::object({{"url", Shape::text().required().about("http, https or about:blank.")}})},
       navigate},
      {{{"list_tabs", "List tabs", "List the tabs. An arrow marks the active one.", ReadOnly},
        Shape::object({})},
       list_tabs},
      {{{"open_tab", "Open a tab", "Open a tab and make it the active one.", OpenWorld | NotIdempotent},
        Shape::object({{"url", Shape::text().about("Without it the tab is blank.")}})},
       open_tab},
      {{{"switch_tab", "Switch tabs", "Make a tab the active one."},
        Shape::object({{"tab_id", Shape::integer().required()}})},
       switch_tab},
      {{{"close_tab", "Close a tab", "Close a tab. The one that was active before takes over.",
         Destructive | NotIdempotent},
        Shape::object({{"tab_id", Shape::integer().about("Without it, the active tab.")}})},
       close_tab},
  };
}

}  // namespace skiff::tools::numbered
