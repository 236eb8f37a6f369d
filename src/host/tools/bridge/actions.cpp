#include "host/tools/bridge/actions.h"

#include "base/strings.h"
#include "host/driver/evaluate.h"
#include "host/driver/input.h"
#include "host/store/digest.h"
#include "host/tools/loading.h"
#include "host/tools/text.h"

namespace skiff::tools::bridge {
namespace {

using driver::Element;
using driver::Purpose;
using driver::Tab;

constexpr io::Milliseconds navigation_time = 12000;
constexpr io::Milliseconds action_time = 10000;
constexpr io::Milliseconds settle_time = 5000;
constexpr size_t max_result_bytes = 128000;
constexpr size_t max_url_characters = 4096;
constexpr size_t max_value_characters = 10000;

constexpr std::string_view fields_by_type =
    "type=navigate url | type=fill selector value | type=click selector | type=extract selector | type=text "
    "selector | "
    "type=attribute selector name | type=evaluate expression";

bool is_attribute_name(std::string_view name) {
  return (is_ascii_alpha(name.front()) || name.front() == '_') && std::ranges::all_of(name, [](char c) {
           return is_ascii_alphanumeric(c) || std::string_view("_:.-").contains(c);
         });
}

// The network's refusals begin with the host.
Error explain_navigation(Error error) {
  const std::string mark = concat(net::cause::address_blocked.name, ": ");
  const size_t found = error.message.find(mark);
  if (found == std::string::npos) return error;
  const std::string rest = error.message.substr(found + mark.size());
  return {permission_error, concat("Destination blocked by policy: ", rest.substr(0, rest.find(' ')),
                                   " (see --allow-private)")};
}

Task<Result<void>> await_load(BrowserSession& session, io::Deadline deadline) {
  const Json loaded = CO_TRY(session.tab().wait_for_state("load", deadline.remaining()));
  const Json status = CO_TRY(session.tab().status());
  if (status.contains("navigateError"))
    co_return std::unexpected(
        explain_navigation({{}, "navigation failed: " + status["navigateError"].string()}));
  if (loaded["met"].boolean()) co_return {};
  if (session.tab().is_navigating())
    session.tab().stop_loading();
  else if ((co_await session.page())["ready"].string() != "loading")
    co_return {};
  co_return fail(timeout_error, "The page did not load within 12 s");
}

Task<Result<driver::Aim>> aim(Tab& tab, const std::string& selector, Purpose purpose) {
  // Found once first, so that a selector that is no CSS is told from an element that is unfit.
  if (const auto found = co_await Element::find(tab, {.selector = selector});
      !found && found.error().kind == driver::invalid_params)
    co_return std::unexpected(found.error());
  const Result<driver::Aim> aimed = co_await aim_at(tab, {.selector = selector}, purpose);
  if (aimed) co_return aimed;
  co_return fail(aimed.error().kind == driver::node_not_found ? "No element: " + selector
                                                              : aimed.error().message);
}

Task<Result<Json>> fill(Tab& tab, const std::string& selector, const std::string& value) {
  const Element field = CO_TRY(aim(tab, selector, Purpose::Fill)).element;
  if (const Result<void> filled = co_await commit_text(field, value); !filled)
    co_return fail(filled.error().message);
  // A change may submit the form, and take the field along.
  const Json held = (co_await field.ask("heldValue")).value_or(value);
  CO_TRY(wait_until_settled(tab, settle_time));
  co_return Json{{"selector", selector}, {"value", (co_await field.ask("heldValue")).value_or(held)}};
}

Task<Result<Json>> perform(Tab& tab, const Json& action) {
  const std::string& type = action["type"].string();
  const std::string& selector = action["selector"].string();
  if (type == "fill") co_return co_await fill(tab, selector, action["value"].string());
  if (type == "click") {
    const driver::Aim aimed = CO_TRY(aim(tab, selector, Purpose::Click));
    CO_TRY(click({.selector = selector}, Purpose::Click, aimed));
    CO_TRY(wait_until_settled(tab, settle_time));
    co_return Json{{"clicked", selector}};
  }
  if (type == "evaluate") {
    const driver::Evaluation result = CO_TRY(driver::evaluate(tab, action["expression"].string(), Json()));
    co_return result.is_json_value ? result.value : Json();
  }
  co_return co_await driver::ask_page(tab, "readMatches", {selector, action["name"]});
}

}  // namespace

Shape action_shape() {
  return Shape::object(
      {{"type",
        Shape::choice({"navigate", "fill", "click", "extract", "text", "attribute", "evaluate"}).required()},
       {"url", Shape::text(1, max_url_characters).about("For navigate.")},
       {"selector", Shape::text(1, 1024).about("CSS; for fill, click, extract, text and attribute.")},
       {"value", Shape::text(0, max_value_characters).about("For fill.")},
       {"name", Shape::text(1, 128).about("For attribute.")},
       {"expression", Shape::text(1, 50000).about("JavaScript, for evaluate.")}});
}

Result<void> check_url(const std::string& text) {
  const auto url = url::Url::parse(text);
  if (url && url->is_http() && !url->has_credentials() && count_characters(text) <= max_url_characters)
    return {};
  return fail(
      value_error,
      "A URL must be absolute http or https, with no user name or password and at most 4096 characters");
}

Result<void> check_action_fields(const Json& actions) {
  for (size_t i = 0; i < actions.items().size(); ++i) {
    const Json& action = actions.at(i);
    Result<void> checked =
        action_shape().check(action, "action").and_then([&] { return check_forms(action, fields_by_type); });
    if (checked && action.contains("name") && !is_attribute_name(action["name"].string()))
      checked = fail("'name' is no attribute name");
    if (!checked) return fail(value_error, concat("step ", i + 1, ": ", checked.error().message));
  }
  return {};
}

Result<void> check_action_values(const Json& actions) {
  TRY(check_action_fields(actions));
  for (const Json& action : actions.items())
    if (action.contains("url")) TRY(check_url(action["url"].string()));
  return {};
}

Task<Result<Json>> navigate(BrowserSession& session, std::string url) {
  const io::Deadline deadline(navigation_time);
  const Result<Tab::Arrival> arrival = co_await session.tab().navigate(std::move(url), navigation_time);
  if (CO_UNWRAP(arrival.transform_error(explain_navigation)) == Tab::Arrival::Download)
    co_return fail("The URL is a download, not a page");
  CO_TRY(await_load(session, deadline));
  CO_TRY(session.tab().await_document(0));
  co_return co_await session.page();
}

Task<Result<Json>> run_action(BrowserSession& session, const Json& action) {
  Tab& tab = session.tab();
  if (action["type"].string() == "navigate") co_return co_await navigate(session, action["url"].string());
  const io::Deadline deadline(navigation_time);
  const uint64_t attempts = tab.navigation_attempts();
  const Result<Json> result = co_await io::within(
      action_time, {timeout_error, "The action did not end within 10 s"}, perform(tab, action));
  if (!result && result.error().kind == timeout_error && action.contains("expression"))
    co_await tab.stop_script_if_busy();
  tab.release_objects();
  CO_UNWRAP(result);
  if (tab.navigation_attempts() != attempts && !tab.is_closed()) CO_TRY(await_load(session, deadline));
  if (store::canonical_json(*result).size() > max_result_bytes)
    co_return fail(value_error, "The result is over 128000 bytes of JSON");
  co_return result;
}

}  // namespace skiff::tools::bridge
