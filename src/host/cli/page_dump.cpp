#include "host/cli/page_dump.h"

#include "base/strings.h"
#include "host/driver/capture.h"

namespace skiff::cli {
namespace {

constexpr io::Milliseconds forever = INT32_MAX;
// What a page gets, past --terminate-ms, to give up its content.
constexpr io::Milliseconds last_read_time = 2000;
constexpr ErrorKind terminated{"Terminated"};

io::Milliseconds transfer_limit(const Settings& settings) {
  // The host's network enforces --http-timeout, and carries Chromium's requests when that flag is given.
  const net::Options& network = settings.network;
  const bool needs_limit =
      settings.browser.engine == browser::Engine::Chromium && network.navigation_delay == 0 && !network.pacer;
  return needs_limit && network.timeout == net::Options::default_timeout ? network.timeout + 1000 : forever;
}

Task<Result<void>> open_page(driver::Tab& tab, std::string address, const Settings& settings) {
  for (const std::string& script : settings.fetch.injected_scripts)
    CO_TRY(tab.call("Page.addScriptToEvaluateOnNewDocument", {{"source", script}}));
  const driver::Tab::Arrival arrival = CO_TRY(tab.navigate(std::move(address), transfer_limit(settings)));
  if (arrival == driver::Tab::Arrival::Download)
    co_return fail("navigation failed: the URL is a download, not a page");
  co_return {};
}

// A script that throws because the document is not parsed yet gets another try once it is.
Task<Result<Json>> await_script(driver::Tab& tab, const std::string& script, io::Deadline deadline) {
  const Result<Json> outcome = co_await tab.wait({{"script", script}}, deadline.remaining());
  if (outcome || outcome.error().kind != driver::invalid_params) co_return outcome;
  CO_TRY(tab.wait_for_state("domcontentloaded", deadline.remaining()));
  co_return co_await tab.wait({{"script", script}}, deadline.remaining());
}

Task<Result<void>> await_conditions(driver::Tab& tab, const FetchSettings& fetch, io::Deadline deadline) {
  if (fetch.wait_selector) {
    const auto found = co_await driver::wait_for_element(tab, {.selector = fetch.wait_selector}, deadline);
    if (!found && found.error().kind == driver::node_not_found)
      co_return fail(driver::timed_out, concat("nothing matched --wait-selector ", *fetch.wait_selector,
                                               " within ", fetch.wait_time, " ms"));
    CO_UNWRAP(found);
  }
  if (fetch.wait_script && !CO_TRY(await_script(tab, *fetch.wait_script, deadline))["met"].boolean())
    co_return fail(driver::timed_out, concat("--wait-script was still falsy after ", fetch.wait_time, " ms"));
  co_return {};
}

Task<Result<void>> await_page(driver::Tab& tab, const Settings& settings) {
  const FetchSettings& fetch = settings.fetch;
  const io::Deadline deadline(fetch.wait_time);
  const bool has_conditions = fetch.wait_selector || fetch.wait_script;
  bool is_met = true;
  if (!fetch.wait_until.empty() || !has_conditions) {
    const std::string state = fetch.wait_until.empty() ? "networkidle" : fetch.wait_until;
    const Json reached = CO_TRY(tab.wait_for_state(state, deadline.remaining()));
    is_met = reached["met"].boolean();
    if (!is_met)
      log::info("fetch", concat("the page did not reach ", state, ": ", reached["pending"].string()));
  }
  const Result<void> conditions = co_await await_conditions(tab, fetch, deadline);
  // An unmet state dumps the page as it is, but half a document must not pass for a whole one.
  const bool needs_whole_document = !is_met && !has_conditions;
  const bool is_whole = CO_TRY(tab.await_document(needs_whole_document ? transfer_limit(settings) : 0));
  if (needs_whole_document && !is_whole)
    co_return fail("navigation failed: OperationTimedout: the response stalled");
  co_return conditions;
}

Task<Result<void>> load(driver::Tab& tab, std::string address, const Settings& settings) {
  CO_TRY(open_page(tab, std::move(address), settings));
  co_return co_await await_page(tab, settings);
}

Task<Result<std::string>> read_content(driver::Tab& tab, const FetchSettings& fetch) {
  std::optional<driver::Element> element;
  Json params = Json::object();
  if (fetch.selector) {
    const auto found = co_await driver::Element::find(tab, {.selector = fetch.selector});
    if (!found && found.error().kind == driver::node_not_found)
      co_return fail(driver::node_not_found, "nothing matches --dump-selector " + *fetch.selector);
    element = CO_UNWRAP(found);
    params.set("backendNodeId", CO_TRY(element->backend_id()));
  }
  const std::string& format = fetch.format;
  if (format == "pdf") co_return co_await driver::capture_pdf(tab, fetch.strip);
  if (format == "png")
    co_return CO_TRY(driver::capture_png(tab, {.element = element, .full_page = true, .strip = fetch.strip}))
        .png;
  if (format == "structured_data")
    co_return CO_TRY(tab.call("LP.getStructuredData"))["structuredData"].dump();
  if (format.starts_with("semantic_tree")) {
    const bool is_text = format == "semantic_tree_text";
    params.set(is_text ? "format" : "prune", is_text ? Json("text") : Json(false));
    const Json tree = CO_TRY(tab.call("LP.getSemanticTree", params)).take("semanticTree");
    co_return is_text ? tree.string() : tree.dump();
  }
  params.set("format", format);
  params.set("strip", fetch.strip);
  params.set("maxBytes", fetch.max_bytes);
  params.set("withBase", fetch.with_base);
  params.set("withFrames", fetch.with_frames);
  co_return CO_TRY(tab.call("LP.dump", params))["content"].string();
}

Task<Result<void>> read_page(driver::Tab& tab, const FetchSettings& fetch, PageDump& dump) {
  // The time for waiting is over, also for a navigation that the page began.
  if (tab.is_navigating()) tab.stop_loading();
  // Not Tab::status(), which gives up on a busy page.
  dump.status = CO_TRY(tab.call("LP.getPageStatus"));
  // The page may have sent itself somewhere that does not load.
  if (dump.status.contains("navigateError"))
    co_return fail("navigation failed: " + dump.status["navigateError"].string());
  if (!fetch.format.empty()) dump.content = CO_TRY(read_content(tab, fetch));
  co_return {};
}

}  // namespace

Task<PageDump> dump_page(driver::Tab& tab, std::string address, const Settings& settings) {
  const FetchSettings& fetch = settings.fetch;
  const io::Deadline deadline(fetch.terminate_time > 0 ? fetch.terminate_time : forever);
  const Error late{terminated, concat("the page was not done within --terminate-ms ", fetch.terminate_time)};
  PageDump dump;
  Result<void> outcome =
      co_await io::within(deadline.remaining(), late, load(tab, std::move(address), settings));
  if (!outcome && outcome.error().kind == terminated && tab.has_page() && !fetch.wait_selector &&
      !fetch.wait_script) {
    tab.send("Runtime.terminateExecution");
    tab.stop_loading();
    outcome = {};
  }
  if (outcome) {
    outcome = co_await io::within(deadline.remaining() + last_read_time, late, read_page(tab, fetch, dump));
  } else if (tab.has_page() && fetch.json) {
    dump.status = (co_await io::within(last_read_time, late, tab.status())).value_or(Json());
  }
  if (!outcome) dump.error = outcome.error();
  co_return dump;
}

}  // namespace skiff::cli
