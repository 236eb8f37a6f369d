#include "host/browser/chromium/chromium_page.h"

#include "base/strings.h"
#include "base/version.h"
#include "host/browser/chromium/snapshots.h"
#include "host/io/log.h"
#include "host/net/network.h"
#include "observe/readers.h"

namespace skiff::browser {
namespace {

constexpr io::Milliseconds poll_interval = 20;
// However short a wait is, its condition gets this long to be checked once.
constexpr io::Milliseconds first_check_time = 250;
constexpr io::Milliseconds commit_time = 5000;
constexpr ErrorKind wait_over{"WaitOver"};

std::string first_line_of_exception(const Json& evaluated) {
  const Json& thrown = evaluated["exceptionDetails"]["exception"];
  const std::string text =
      thrown.contains("description") ? thrown["description"].string() : thrown["value"].dump();
  return text.substr(0, text.find('\n'));
}

observe::Snapshot empty_page(const std::string& url) {
  observe::Snapshot snapshot;
  const std::string_view kept = snapshot.keep(url);
  snapshot.open_document({.url = kept, .base_url = kept}, 1);
  snapshot.open({.name = "html"});
  snapshot.add({.name = "head"});
  snapshot.add({.name = "body"});
  snapshot.close();
  snapshot.close();
  return snapshot;
}

}  // namespace

ChromiumPage::ChromiumPage(const cdp::Session& browser, std::string target, const Options& options,
                           const net::Network& network)
    : browser_(browser),
      target_(std::move(target)),
      options_(options),
      loads_(target_),
      watchdog_(
          options.watchdog, [this] { jobs_.start(ping()); },
          [this] {
            if (loads_.is_navigating()) return;
            log::warn("engine", concat("stopped a script that ran for ", options_.watchdog, " ms"));
            session_->call("Runtime.terminateExecution");
          }) {
  jobs_.start(attach(network));
}

Task<> ChromiumPage::attach(const net::Network& network) {
  const Result<Json> attached =
      co_await browser_.call("Target.attachToTarget", {{"targetId", target_}, {"flatten", true}});
  if (attached) {
    session_ = std::make_unique<cdp::Session>(browser_.client(), (*attached)["sessionId"].string(),
                                              std::bind_front(&ChromiumPage::on_event, this));
    for (const char* method : {"Inspector.enable", "Page.enable", "Network.enable", "Runtime.enable"})
      session_->call(method);
    session_->call("Page.setLifecycleEventsEnabled", {{"enabled", true}});
    session_->call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    session_->call("Emulation.setLocaleOverride", {{"locale", network.options().locale}});
    if (!options_.timezone.empty())
      session_->call("Emulation.setTimezoneOverride", {{"timezoneId", options_.timezone}});
    if (!options_.cdp_endpoint.empty() && network.options().user_agent != default_user_agent())
      session_->call("Emulation.setUserAgentOverride", {{"userAgent", network.options().user_agent}});
    const Result<Json> frames = co_await session_->call("Page.getFrameTree");
    if (frames) loads_.set_frame((*frames)["frameTree"]["frame"]);
  }
  attached_ = attached.transform([](const Json&) {});
  loads_.changes().notify();
}

void ChromiumPage::on_event(std::string_view method, const Json& params) {
  if (method == "Inspector.targetCrashed") has_crashed_ = true;
  if (method == "Inspector.targetReloadedAfterCrash") has_crashed_ = false;
  if (method == "Page.javascriptDialogOpening") has_open_dialog_ = true;
  if (method == "Page.javascriptDialogClosed") has_open_dialog_ = false;
  if (has_crashed_ || has_open_dialog_) watchdog_.relax();
  loads_.on_event(method, params);
}

void ChromiumPage::watch() {
  if (session_ && !has_open_dialog_ && !has_crashed_) watchdog_.watch();
}

Task<> ChromiumPage::ping() {
  std::ignore = co_await session_->call("Runtime.evaluate", {{"expression", "0"}});
  watchdog_.relax();
}

void ChromiumPage::start_answering(std::string method, Json params,
                                   std::function<void(const Result<Json>&)> reply) {
  jobs_.start(run(std::move(method), std::move(params), std::move(reply)));
}

Task<> ChromiumPage::run(std::string method, Json params, std::function<void(const Result<Json>&)> reply) {
  while (!attached_) co_await loads_.changes().changed();
  if (*attached_)
    reply(co_await answer(method, std::move(params)));
  else
    reply(std::unexpected(attached_->error()));
}

Task<Result<Json>> ChromiumPage::answer(const std::string& method, Json params) {
  const io::Milliseconds timeout = params["timeout"].integer();
  if (method == "Page.navigate") co_return co_await navigate(params);
  if (method == "LP.version") co_return Json{{"version", version()}};
  if (method == "LP.getPageStatus") co_return co_await page_status();
  if (method == "LP.awaitDocument") co_return co_await loads_.document().await_end(timeout);
  if (method == "LP.wait" && params.contains("state"))
    co_return co_await wait_for_state(params["state"].string(), io::Deadline(timeout));
  if (method == "LP.wait") {
    const Result<Json> met =
        co_await io::within(std::max(timeout, first_check_time), {wait_over}, poll(params));
    co_return !met && met.error().kind == wait_over ? Json{{"met", false}} : met;
  }
  const std::string_view reader = std::string_view(method).substr(3);
  if (observe::is_reader(reader)) co_return co_await read(reader, std::move(params));
  co_return fail(cdp::unknown_method, concat("'", method, "' wasn't found"));
}

Task<Result<Json>> ChromiumPage::navigate(const Json& params) {
  Json result = CO_TRY(session_->call("Page.navigate", params));
  const std::string error = result["errorText"].string();
  // The reply comes just before the events that tell of the new document.
  const bool commits = result.contains("loaderId") && error != "net::ERR_ABORTED";
  const io::Deadline deadline(commit_time);
  while (commits && loads_.loader() != result["loaderId"].string() && loads_.is_navigating() &&
         !deadline.has_passed())
    co_await loads_.changes().changed_within(deadline.remaining());
  if (!error.empty()) result.set("cause", loads_.explain_failure(error));
  co_return result;
}

Task<Result<int64_t>> ChromiumPage::isolated_world() {
  const Json world =
      CO_TRY(session_->call("Page.createIsolatedWorld", {{"frameId", target_}, {"worldName", "LP"}}));
  co_return world["executionContextId"].integer();
}

Task<Result<Json>> ChromiumPage::evaluate_isolated(std::string expression) {
  const int64_t world = CO_TRY(isolated_world());
  Json evaluated =
      CO_TRY(session_->call("Runtime.evaluate", {{"expression", expression}, {"contextId", world}}));
  if (evaluated.contains("exceptionDetails"))
    co_return fail(cdp::invalid_params, first_line_of_exception(evaluated));
  co_return evaluated.take("result");
}

Task<Result<int64_t>> ChromiumPage::query(const std::string& selector) {
  const Json found = CO_TRY(evaluate_isolated(concat("document.querySelector(", Json(selector).dump(), ")")));
  if (!found.contains("objectId")) co_return 0;
  const Json described = CO_TRY(session_->call("DOM.describeNode", {{"objectId", found["objectId"]}}));
  session_->call("Runtime.releaseObject", {{"objectId", found["objectId"]}});
  co_return described["node"]["backendNodeId"].integer();
}

Task<Result<Json>> ChromiumPage::page_status() {
  Json facts;
  // Chromium holds commands back while a navigation waits for its response.
  if (!loads_.is_navigating() && !loads_.shows_error_page() && !has_open_dialog_) {
    const auto read = co_await evaluate_isolated(
        R"(JSON.stringify([document.title, performance.getEntriesByType("navigation")[0]?.responseStatus, closed]))");
    if (read) facts = Json::parse((*read)["value"].string()).value_or(Json());
  }
  if (facts.at(2).boolean()) co_return fail(cdp::unknown_session, "the page was closed");
  Json status = loads_.status();
  status.set("title", facts.at(0).string());
  // A popup's response may have come before we were attached.
  if (!status.contains("httpStatus") && facts.at(1).integer() > 0 && loads_.url().starts_with("http"))
    status.set("httpStatus", facts.at(1));
  co_return status;
}

Task<Result<Json>> ChromiumPage::read(std::string_view method, Json params) {
  if (params["selector"].is_string() && !params.contains("backendNodeId")) {
    const int64_t node = CO_TRY(query(params["selector"].string()));
    if (node == 0) co_return fail(cdp::invalid_params, "no element matches the selector");
    params.set("backendNodeId", node);
  }
  const std::vector<observe::SnapshotRequest> requests = CO_UNWRAP(observe::snapshots_for(method, params));
  const int64_t world = CO_TRY(isolated_world());
  const SnapshotSource source{*session_, world, loads_.header("Link")};
  std::vector<observe::Snapshot> snapshots;
  for (const observe::SnapshotRequest& request : requests) {
    const auto capture = request.tree == observe::TreeKind::Flat ? capture_flat_tree : capture_light_tree;
    observe::Snapshot snapshot = CO_TRY(capture(source, request));
    snapshots.push_back(loads_.shows_error_page() ? empty_page(loads_.url()) : std::move(snapshot));
  }
  co_return observe::answer(method, params, snapshots);
}

Task<Result<Json>> ChromiumPage::wait_for_state(const std::string& state, io::Deadline deadline) {
  if (!is_one_of(state, {"domcontentloaded", "load", "networkalmostidle", "networkidle", "done", "settled"}))
    co_return fail(cdp::invalid_params, concat("unknown state '", state, "'"));
  const io::Milliseconds since = io::now();
  for (;;) {
    if (has_crashed_) co_return fail(cdp::crashed, "the page crashed");
    const std::string obstacle = loads_.obstacle(state, since);
    if (obstacle.empty()) co_return Json{{"met", true}};
    if (deadline.has_passed()) co_return Json{{"met", false}, {"pending", obstacle}};
    watch();
    co_await loads_.changes().changed_within(std::min(poll_interval, deadline.remaining()));
  }
}

Task<Result<Json>> ChromiumPage::check(const Json& params) {
  if (params.contains("selector")) {
    const int64_t node = CO_TRY(query(params["selector"].string()));
    co_return Json{{"met", node != 0}, {"backendNodeId", node}};
  }
  const std::string expression =
      concat("(async () => Boolean(await (0, eval)(", params["script"].dump(), ")))()");
  const Json evaluated =
      CO_TRY(session_->call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}}));
  if (evaluated.contains("exceptionDetails"))
    co_return fail(cdp::invalid_params, first_line_of_exception(evaluated));
  co_return Json{{"met", evaluated["result"]["value"].boolean()}};
}

// Other failures come from a navigation in progress, which a wait outlasts.
Task<Result<Json>> ChromiumPage::poll(const Json& params) {
  for (;;) {
    watch();
    const Result<Json> outcome = co_await check(params);
    if (outcome ? (*outcome)["met"].boolean() : outcome.error().kind != cdp::failed) co_return outcome;
    co_await io::sleep(poll_interval);
  }
}

}  // namespace skiff::browser
