#include "host/driver/tab.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/net/message.h"
#include "host/scripts.h"

namespace skiff::driver {
namespace {

constexpr size_t max_alerts = 5;
// How long a page may leave a trivial command unanswered before it counts as busy with a script.
constexpr io::Milliseconds busy_time = 2000;
constexpr ErrorKind busy{"Busy"};
constexpr io::Milliseconds stalled_time = 5000;

bool works_while_navigating(std::string_view method) {
  return is_one_of(method, {"LP.wait", "LP.getPageStatus", "LP.awaitDocument", "Page.navigate", "Page.reload",
                            "Page.getNavigationHistory", "Page.navigateToHistoryEntry"});
}

std::unexpected<Error> navigation_failure(std::string_view cause) {
  return fail(concat("navigation failed: ", cause));
}

Result<url::Url> check_destination(std::string_view address, bool may_open_files) {
  const auto url = url::Url::parse(complete_url(address));
  if (!url) return navigation_failure(concat("InvalidUrl: '", address, "' is not a valid URL"));
  if (url->is_http() || url->is_about_blank() || url->scheme() == "data") return *url;
  if (url->scheme() == "file" && may_open_files) return *url;
  return navigation_failure(concat("UnsupportedProtocol: ", url->scheme(), ": URLs cannot be opened"));
}

}  // namespace

std::string Dialog::describe() const {
  return concat(type, " dialog ", Json(truncate_utf8(message, 500)).dump());
}

std::string complete_url(std::string_view address) {
  address = trim(address);
  // In "shop.test:8080/cart", what looks like a scheme is a host.
  const size_t colon = address.find(':');
  const bool has_scheme = colon < address.find_first_of("/?#[");
  const std::string_view rest = has_scheme ? address.substr(colon + 1) : "";
  const bool is_port = parse_integer(rest.substr(0, rest.find_first_of("/?#"))).has_value();
  return has_scheme && !is_port ? std::string(address) : concat("https://", address);
}

Tab::Tab(cdp::Client& client, std::string target, std::string session, TabOptions options,
         std::set<std::string>& origins)
    : target_(std::move(target)),
      options_(std::move(options)),
      origins_(origins),
      session_(client, std::move(session), std::bind_front(&Tab::on_event, this)) {
  send("Page.enable");
  if (options_.is_attended) send("Runtime.enable");
  if (options_.is_attended) send("Log.enable");
  if (options_.watches_methods) send("Network.enable", {{"maxTotalBufferSize", 0}});
}

void Tab::on_event(std::string_view method, const Json& params) {
  const bool in_main_frame = params["frameId"].string() == target_;
  if (method == "Page.frameStartedLoading" && in_main_frame) navigating_since_ = io::now();
  if (is_one_of(method, {"Page.frameStoppedLoading", "Page.navigatedWithinDocument"}) && in_main_frame)
    navigating_since_.reset();
  if (method == "Page.frameNavigated") {
    on_frame_navigated(params["frame"]);
  } else if (method == "Page.navigatedWithinDocument" && in_main_frame) {
    has_had_input_ &= url_ == params["url"].string();
    url_ = params["url"].string();
  } else if (method == "Network.requestWillBeSent" && in_main_frame &&
             params["type"].string() == "Document") {
    is_posting_ = params["request"]["method"].string() != "GET";
  } else if (is_one_of(method, {"Page.frameRequestedNavigation", "Page.frameStartedLoading"}) &&
             in_main_frame) {
    ++navigation_attempts_;
  } else if (method == "Page.javascriptDialogOpening") {
    on_dialog({params["type"].string(), params["message"].string(), params["defaultPrompt"].string(),
               params["url"].string()});
  } else if (is_one_of(method, {"Page.javascriptDialogClosed", "Inspector.targetCrashed"})) {
    dialog_.reset();
  } else if (method == "Runtime.consoleAPICalled") {
    log_.add_console_call(params);
  } else if (method == "Log.entryAdded") {
    log_.add_browser_entry(params["entry"]);
  } else if (method == "Runtime.exceptionThrown") {
    log_.add_exception(params);
  }
  if (listener_) listener_(method, params);
}

void Tab::on_frame_navigated(const Json& frame) {
  helper_worlds_.erase(frame["id"].string());
  if (const auto url = url::Url::parse(frame["url"].string()); url && url->is_http())
    origins_.insert(url->origin().serialize());
  if (frame["id"].string() != target_) return;
  ++documents_;
  shows_answer_to_post_ = std::exchange(is_posting_, false);
  has_had_input_ = false;
  navigating_since_.reset();
  url_ = frame.contains("unreachableUrl") ? frame["unreachableUrl"].string()
                                          : frame["url"].string() + frame["urlFragment"].string();
  if (frame["loaderId"].string() != requested_loader_) requested_url_.clear();
  helper_worlds_.clear();
  log_.forget_exceptions();
}

void Tab::on_dialog(Dialog dialog) {
  if (dialog.type == "beforeunload") ++unload_prompts_;
  if (dialog.type == "beforeunload" && leaves_unsaved_work_)
    return send("Page.handleJavaScriptDialog", {{"accept", *leaves_unsaved_work_}});
  const bool has_one_answer =
      is_one_of(dialog.type, {"alert", "beforeunload"}) && !options_.holds_every_dialog;
  if (has_one_answer || !options_.is_attended) {
    send("Page.handleJavaScriptDialog", {{"accept", has_one_answer}});
    if (dialog.type == "alert" && alerts_.size() < max_alerts) alerts_.push_back(std::move(dialog));
    return;
  }
  dialog_ = std::move(dialog);
  session_.fail_pending(dialog_error());
}

Error Tab::dialog_error() const {
  return {dialog_open, concat("the page is blocked by the ", dialog_.value_or(Dialog()).describe(),
                              "; answer it with the dialog tool")};
}

Task<Result<void>> Tab::answer_dialog(bool accept, std::optional<std::string> text) {
  if (!dialog_) co_return fail(invalid_params, "no dialog is open");
  const Json answer{{"accept", accept}, {"promptText", text.value_or(dialog_->default_text)}};
  dialog_.reset();
  const Result<Json> answered = co_await session_.call("Page.handleJavaScriptDialog", answer);
  if (!answered && answered.error().kind != dialog_open) co_return std::unexpected(answered.error());
  co_return {};
}

Task<Result<Json>> Tab::call(std::string_view method, const Json& params) {
  if (dialog_) co_return std::unexpected(dialog_error());
  // Chromium would hold the call for as long as the server takes.
  if (navigating_since_ && io::now() - *navigating_since_ > stalled_time && !works_while_navigating(method))
    co_return fail(
        navigation_timeout,
        "the page is still waiting for the response to a navigation; use waitForState, or goto another");
  may_hold_objects_ = true;
  has_had_input_ |= method == "DOM.setFileInputFiles" || params["userGesture"].boolean() ||
                    is_one_of(params["type"].string(), {"mousePressed", "keyDown", "rawKeyDown"});
  co_return co_await session_.call(method, params);
}

void Tab::release_objects() {
  if (!helper_worlds_.empty() && !dialog_ && std::exchange(may_hold_objects_, false))
    send("Runtime.releaseObjectGroup", {{"objectGroup", object_group}});
}

// A page cannot be left while its script runs.
Task<> Tab::stop_script_if_busy() {
  // Chromium is also silent while an earlier navigation waits, and would keep the termination for the next
  // page.
  for (const std::string_view remedy : {"Page.stopLoading", "Runtime.terminateExecution"}) {
    const auto answered =
        co_await io::within(busy_time / 2, {busy}, call("Runtime.evaluate", {{"expression", "0"}}));
    if (answered || answered.error().kind != busy) co_return;
    send(remedy);
  }
  // If the script had just ended, the termination falls on this one instead of on the next page's.
  std::ignore =
      co_await io::within(busy_time, {busy}, call("Runtime.evaluate", {{"expression", "(() => 0)()"}}));
}

Task<Result<Tab::Arrival>> Tab::navigate(std::string address, io::Milliseconds timeout) {
  const url::Url url = CO_UNWRAP(check_destination(address, options_.may_open_files));
  if (dialog_) CO_TRY(answer_dialog(false, {}));
  if (has_page_) co_await stop_script_if_busy();
  const Error late{navigation_timeout,
                   concat("no response from ", url.href(), " within ", timeout, " ms; allow it more time")};
  const Result<Json> outcome =
      co_await io::within(timeout, late, call("Page.navigate", {{"url", url.href()}}));
  if (!outcome && outcome.error().kind == navigation_timeout) stop_loading();
  if (!outcome && outcome.error().kind == dialog_open) has_page_ = true;
  const Json reply = CO_UNWRAP(outcome);
  if (reply["isDownload"].boolean()) co_return Arrival::Download;

  const std::string& cause = reply[reply.contains("cause") ? "cause" : "errorText"].string();
  // An aborted navigation, such as one answered with 204, leaves the page as it was.
  if (cause.starts_with("Aborted") || cause.starts_with("NotAPage")) co_return navigation_failure(cause);
  has_page_ = cause.empty();
  if (!cause.empty()) {
    // The reply comes before the error page, which callers must find in place.
    std::ignore = co_await wait_for_state("domcontentloaded", busy_time);
    co_return navigation_failure(cause);
  }
  requested_url_ = url.href();
  requested_loader_ = reply["loaderId"].string();
  co_return Arrival::Page;
}

void Tab::stop_loading() {
  send("Page.stopLoading");
  navigating_since_.reset();
}

Task<Result<Json>> Tab::wait(Json condition, io::Milliseconds timeout) {
  condition.set("timeout", timeout);
  condition.set("fastClock", options_.fast_clock);
  const Result<Json> outcome = co_await io::within(timeout + busy_time, {busy}, call("LP.wait", condition));
  if (outcome || outcome.error().kind != busy) co_return outcome;
  co_return Json{{"met", false}, {"pending", "a script is running"}};
}

Task<Result<Json>> Tab::wait_for_state(std::string_view state, io::Milliseconds timeout) {
  return wait({{"state", state}}, timeout);
}

Task<Result<bool>> Tab::await_document(io::Milliseconds timeout) {
  const Json transfer = CO_TRY(call("LP.awaitDocument", {{"timeout", timeout}}));
  if (transfer.contains("error")) co_return navigation_failure(transfer["error"].string());
  co_return transfer["complete"].boolean();
}

Task<Result<Json>> Tab::status() {
  Result<Json> fresh = co_await io::within(busy_time, {busy}, call("LP.getPageStatus"));
  if (!fresh && fresh.error().kind != dialog_open && fresh.error().kind != busy) co_return fresh;
  if (fresh) {
    last_status_ = std::move(*fresh);
    url_ = last_status_["url"].string();
  } else if (last_status_["url"].string() != url_) {
    last_status_ = {{"url", url_}};
  }
  co_return last_status_;
}

Task<Result<int64_t>> Tab::helper_world(std::string frame) {
  if (const auto known = helper_worlds_.find(frame); known != helper_worlds_.end()) co_return known->second;
  const Json world = CO_TRY(call("Page.createIsolatedWorld", {{"frameId", frame}, {"worldName", "skiff"}}));
  const int64_t id = world["executionContextId"].integer();
  const std::string source = concat(scripts::helpers, join(options_.more_helpers, ""));
  const Json installed = CO_TRY(call("Runtime.evaluate", {{"expression", source}, {"contextId", id}}));
  if (const Json* thrown = installed.find("exceptionDetails"))
    co_return fail(internal_error, exception_message(*thrown));
  helper_worlds_[frame] = id;
  co_return id;
}

}  // namespace skiff::driver
