// Tabs, navigation, the window and dialogs.
#include "base/strings.h"
#include "host/tools/governed/governed_tool.h"
#include "host/tools/loading.h"

namespace skiff::tools::governed {
namespace {

using driver::Tab;
using Outcome = Task<Result<void>>;

// Left of the deadline for telling where a page that is still loading has got to.
constexpr io::Milliseconds report_time = 300;

Outcome list_tabs(Call& call) {
  call.needs = Read;
  Json entries = Json::array();
  for (Slot* slot : call.workspace.open_slots()) {
    Tab* tab = call.workspace.tab_in(*slot);
    if (!tab) continue;
    Json entry{{"tab", slot->handle},
               {"title", ""},
               {"url", ""},
               {"active", slot == call.workspace.active},
               {"readiness", "unknown"}};
    const Json status = (co_await tab->status()).value_or(Json());
    const std::string host = co_await host_shown_in(*tab);
    if (slot->is_held || (!host.empty() && call.policy().decide(host, Read).stops_call()))
      entry.set("held", true);
    else
      entry.set("title", status["title"].string())
          .set("url", tab->url())
          .set("readiness", co_await readiness_of(*tab));
    entries.push(std::move(entry));
  }
  call.measures.set("count", entries.items().size());
  call.succeed(Effect::None,
               concat("Listed ", entries.items().size(), entries.items().size() == 1 ? " tab" : " tabs"));
  call.envelope.facts.set("tabs", std::move(entries));
  co_return {};
}

Outcome close_tab(Call& call) {
  call.needs = Action;
  call.bind(*CO_UNWRAP(call.choose_slot()));
  if (Tab* tab = call.tab) {
    // Closing is a way out of a held tab, and of a blank one.
    const std::string host = co_await host_shown_in(*tab);
    if (!call.slot->is_held && !host.empty() && !call.policy().decide(host, 0).stops_call())
      CO_UNWRAP(call.admit_at(host));
    CO_TRY(call.workspace.session.context())->close_tab(*tab);
  }
  call.envelope.facts.set("closed", true);
  call.succeed(Effect::Applied, call.tab ? "Closed the tab" : "The tab was closed already");
  co_return {};
}

Outcome tabs(Call& call) {
  const std::string& action = call.arguments["action"].string();
  if (action == "list") co_return co_await list_tabs(call);
  if (action == "close") co_return co_await close_tab(call);
  Tab& tab = *CO_TRY(call.enter(0, /*despite_dialog=*/true));
  tab.send("Target.activateTarget", {{"targetId", tab.target()}});
  call.workspace.active = call.slot;
  call.envelope.facts.set("active", true);
  call.succeed(Effect::Applied, "Focused the tab");
  co_return {};
}

Outcome report_page(Call& call, std::string_view sentence) {
  Tab& tab = *call.tab;
  if (!tab.dialog())
    std::ignore = co_await tab.wait_for_state(
        "load", std::max<io::Milliseconds>(0, call.deadline.remaining() - report_time));
  if (tab.is_navigating() && !tab.dialog()) co_return fail(driver::timed_out, "the server has not answered");
  const Json status = CO_TRY(tab.status());
  call.host = co_await host_shown_in(tab);
  call.envelope.facts.set("url", tab.url())
      .set("title", status["title"].string())
      .set("document_generation", call.slot->generation);
  if (status.contains("httpStatus")) call.envelope.facts.set("http_status", status["httpStatus"]);
  call.succeed(Effect::Applied, sentence);
  if (!status.contains("navigateError")) co_return {};
  call.envelope.facts.set("detail", status["navigateError"]);
  co_return refusal("navigation_failed");
}

// Gives how the summary begins.
Task<Result<std::string_view>> prepare_tab(Call& call) {
  Result<Slot*> slot = call.arguments["new_tab"].boolean() ? nullptr : call.choose_slot();
  if (!slot && slot.error().kind.name == "no_tab") slot = nullptr;
  const bool needs_tab = !CO_UNWRAP(slot) || !call.workspace.tab_in(**slot);
  call.envelope.facts.set("created", needs_tab);
  if (!needs_tab) {
    call.bind(**slot);
    co_return "Opened a page";
  }
  // Starting a browser is not the page's time.
  const io::Milliseconds budget = call.deadline.remaining();
  call.deadline = io::Deadline(INT32_MAX);
  call.bind(*CO_TRY(call.workspace.open_tab(*slot)));
  call.deadline = io::Deadline(budget);
  co_return *slot ? "That tab had closed, so a new one in its place opened a page"
                  : "Opened a page in a new tab";
}

Outcome navigate(Call& call) {
  const auto url = url::Url::parse(call.arguments["url"].string());
  if (!url || !url->is_http())
    co_return fail(driver::invalid_params, "'url' must be an absolute http or https URL");
  call.needs = Read;
  CO_UNWRAP(call.admit_at(std::string(url->hostname())));
  const std::string_view sentence = CO_TRY(prepare_tab(call));
  Tab& tab = *call.tab;
  if (tab.dialog() && !call.slot->is_held) co_return refusal("dialog_open");

  const bool discards = call.arguments.contains("beforeunload") || call.slot->is_held;
  const uint64_t prompts = tab.unload_prompts();
  tab.answer_unload_prompts(discards);
  const std::shared_ptr<void> on_exit(nullptr, [&tab](void*) { tab.answer_unload_prompts(std::nullopt); });
  call.dispatch();
  const Result<Tab::Arrival> arrival = co_await tab.navigate(
      url->href(), std::max<io::Milliseconds>(1, call.deadline.remaining() - (report_time / 10)));
  if (!discards && tab.unload_prompts() != prompts) co_return refusal("beforeunload_prompt");
  if (!arrival && arrival.error().kind.name.empty()) {
    call.envelope.effect =
        call.slot->generation != call.generation || call.envelope.facts["created"].boolean() ? Effect::Applied
                                                                                             : Effect::None;
    call.envelope.facts.set("detail", arrival.error().message);
    co_return refusal("navigation_failed");
  }
  if (!arrival && arrival.error().kind != driver::dialog_open) co_return std::unexpected(arrival.error());
  co_return co_await report_page(
      call, arrival == Tab::Arrival::Download ? "Began a download, and the page stays" : sentence);
}

Outcome history(Call& call) {
  const std::string& action = call.arguments["action"].string();
  Tab& tab = *CO_TRY(call.enter(Action));
  call.envelope.facts.set("action", action);
  Json params{{"ignoreCache", call.arguments["bypass_cache"].boolean()}};
  if (action != "reload") {
    const Json steps = CO_TRY(tab.call("Page.getNavigationHistory"));
    const Json& entry = steps["entries"].at(steps["currentIndex"].integer() + (action == "back" ? -1 : 1));
    if (!entry["url"].string().starts_with("http")) co_return refusal("no_history");
    CO_UNWRAP(call.admit(call.policy().decide(host_of(entry["url"].string()), 0)));
    params = {{"entryId", entry["id"]}};
  }
  call.dispatch();
  CO_UNWRAP(driver::tolerate_effects(
      co_await tab.call(action == "reload" ? "Page.reload" : "Page.navigateToHistoryEntry", params)));
  CO_TRY(wait_until_settled(tab, call.deadline.remaining() / 2));
  co_return co_await report_page(
      call, action == "reload" ? "Reloaded the page" : concat("Went ", action, " to a page"));
}

// CDP has no zoom. To a page, zoom is a smaller viewport with more pixels in each of its own.
Outcome apply_size(Call& call, std::pair<double, double> size, bool has_real_window) {
  const double zoom = static_cast<double>(call.slot->zoom_percent) / 100;
  call.slot->size = size;
  if (has_real_window && zoom == 1) {
    call.slot->size.reset();
    CO_TRY(call.tab->call("Emulation.clearDeviceMetricsOverride"));
    co_return {};
  }
  Json metrics{{"width", std::round(size.first / zoom)},
               {"height", std::round(size.second / zoom)},
               {"deviceScaleFactor", zoom},
               {"mobile", false}};
  // Not `scale`, which would magnify the window: the pointer would then miss by that factor.
  if (has_real_window) metrics.set("dontSetVisibleSize", true);
  CO_TRY(call.tab->call("Emulation.setDeviceMetricsOverride", metrics));
  co_return {};
}

// Gives the bounds that the window manager has allowed.
Task<Result<Json>> resize_real_window(Tab& tab, const Json& arguments) {
  const Json window{{"windowId", CO_TRY(tab.call("Browser.getWindowForTarget"))["windowId"]}};
  CO_TRY(tab.call("Emulation.clearDeviceMetricsOverride"));
  CO_TRY(tab.call("Browser.setWindowBounds", Json(window).set("bounds", {{"windowState", "normal"}})));
  CO_TRY(tab.call("Browser.setWindowBounds", Json(window).set("bounds", {{"width", arguments["width"]},
                                                                         {"height", arguments["height"]}})));
  CO_TRY(wait_until_settled(tab, 1000));
  co_return CO_TRY(tab.call("Browser.getWindowBounds", window))["bounds"];
}

Outcome window(Call& call) {
  const Json& arguments = call.arguments;
  const bool zooms = arguments["action"].string() == "zoom";
  Tab& tab = *CO_TRY(call.enter(zooms ? Read : 0));
  const browser::Options& options = call.workspace.session.launcher().options();
  const bool has_real_window =
      options.engine == browser::Engine::Chromium && (options.headful || !options.cdp_endpoint.empty());
  call.dispatch();
  Json result = arguments;
  if (zooms) {
    call.slot->zoom_percent = arguments["percent"].integer();
  } else if (has_real_window) {
    result = CO_TRY(resize_real_window(tab, arguments));
    call.slot->size.reset();
  } else {
    call.slot->size = {arguments["width"].number(), arguments["height"].number()};
  }
  const Json measured = CO_TRY(driver::ask_page(tab, "windowFacts"));
  CO_TRY(apply_size(call, call.slot->size.value_or({measured["width"].number(), measured["height"].number()}),
                    has_real_window));
  ++call.slot->moves;
  for (const char* key : {"action", "percent", "width", "height"})
    if (arguments.contains(key))
      call.envelope.facts.set(key, (result.contains(key) ? result : arguments)[key]);
  if (!zooms) call.measures.set("width", result["width"]).set("height", result["height"]);
  call.succeed(Effect::Applied, zooms ? concat("Zoomed to ", call.slot->zoom_percent, "%")
                                      : concat("Resized the window to ", result["width"].integer(), "x",
                                               result["height"].integer()));
  co_return {};
}

Outcome dialog(Call& call) {
  const std::string& action = call.arguments["action"].string();
  Tab& tab = *CO_TRY(call.enter(action == "status" ? Read : Action, /*despite_dialog=*/true));
  const std::optional<driver::Dialog> open = tab.dialog();
  Json& facts = call.envelope.facts.set("present", open.has_value()).set("handled", false);
  if (open) facts.set("dialog_type", open->type);
  // A frame may have opened it.
  const std::string frame_host = open ? host_of(open->url) : "";
  const Verdict there = frame_host.empty() ? Verdict() : call.policy().decide(frame_host, call.needs);
  if (action == "status") {
    if (open && !there.stops_call()) facts.set("message", open->message);
    call.succeed(Effect::None, open ? concat("A dialog (", open->type, ") is open") : "No dialog is open");
    co_return {};
  }
  if (!open || (action == "respond" && open->type != "prompt")) co_return refusal("no_dialog");
  if (action != "dismiss") CO_UNWRAP(call.admit(there));
  call.dispatch();
  CO_TRY(tab.answer_dialog(action != "dismiss", action == "respond"
                                                    ? std::optional(call.arguments["text"].string())
                                                    : std::nullopt));
  facts.set("accepted", action != "dismiss").set("handled", true);
  call.succeed(Effect::Applied,
               concat(action == "dismiss" ? "Dismissed" : "Accepted", " the ", open->type, " dialog"));
  co_return {};
}

}  // namespace

std::vector<GovernedTool> tab_tools() {
  return {
      declare({"browser_tabs", "Manage tabs",
               "List, focus or close the tabs that Skiff has opened, and their popups.", Destructive},
              0, {{"action", Shape::choice({"list", "focus", "close"}).required()}},
              {"action=list tab? | action=focus tab | action=close tab"}, tabs),
      declare({"browser_navigate", "Open a URL", "Load an http or https URL, in a new tab if there is none.",
               OpenWorld | NotIdempotent},
              0,
              {{"url", Shape::text(1, 4096).required()},
               {"new_tab", Shape::boolean()},
               {"beforeunload", Shape::choice({"discard"}).about("Leave even if the page has unsaved work.")},
               {"reuse", Shape::choice({"domain", "never"}).about("Ignored.")},
               {"browser", Shape::text().about("Ignored.")}},
              {"tab | new_tab | "}, navigate),
      declare({"browser_history", "Go back, forward or reload", "Go back or forward, or reload.", acts}, 0,
              {{"action", Shape::choice({"back", "forward", "reload"}).required()},
               {"bypass_cache", Shape::boolean()}},
              {"action=back | action=forward | action=reload bypass_cache?"}, history),
      declare({"browser_window", "Zoom or resize", "Zoom the page, or resize its window."}, 0,
              {{"action", Shape::choice({"zoom", "resize"}).required()},
               {"percent", Shape::integer(25, 500)},
               {"width", Shape::integer(320, 7680)},
               {"height", Shape::integer(240, 4320)}},
              {"action=zoom percent | action=resize width height"}, window),
      declare({"browser_dialog", "Answer a dialog",
               "Look at or answer an alert, confirm, prompt or beforeunload dialog.", acts},
              0,
              {{"action", Shape::choice({"status", "accept", "dismiss", "respond"}).required()},
               {"text", Shape::text(0, 2000).about("For respond.")}},
              {"action=status | action=accept | action=dismiss | action=respond text"}, dialog),
  };
}

}  // namespace skiff::tools::governed
