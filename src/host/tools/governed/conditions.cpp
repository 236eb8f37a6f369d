#include "host/tools/governed/conditions.h"

#include "base/strings.h"
#include "host/tools/governed/governed_tool.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;

constexpr int64_t max_duration = 10000;

Task<Result<bool>> is_animating(driver::Tab& tab) {
  co_return CO_TRY(driver::ask_page(tab, "isAnimating")).boolean();
}

Task<Result<bool>> is_present(Call& call, const Json& wanted) {
  if (const Json* selector = wanted.find("selector"))
    co_return !CO_TRY(call.matching_controls(*selector)).empty();
  const TargetHandle* target = call.workspace.find_target(wanted["target"].string());
  if (!target || target->generation != call.slot->generation) co_return false;
  const Result<Element> element = co_await Element::find(*call.tab, {.backend_node_id = target->node});
  if (!element && element.error().kind == driver::node_not_found) co_return false;
  CO_TRY(call.admit_frame_of(CO_UNWRAP(element)));
  co_return CO_TRY(element->ask("isShown")).boolean();
}

Task<Result<bool>> holds(Call& call, const Json& wanted) {
  const std::string& condition = wanted["condition"].string();
  const std::string& value = wanted["value"].string();
  // A yes or a no would tell of a page that may not be read.
  if (const std::string host = co_await host_shown_in(*call.tab); host != call.host) {
    call.host = host;
    CO_UNWRAP(call.admit(call.policy().decide(host, Read)));
  }
  if (condition == "url_contains") co_return call.tab->url().contains(value);
  const bool wants_it = !condition.ends_with("_absent");
  if (!condition.starts_with("text_")) co_return CO_TRY(is_present(call, wanted)) == wants_it;
  const std::string text = strip_and_collapse_whitespace(CO_TRY(call.read("LP.getText"))["text"].string());
  co_return text.contains(strip_and_collapse_whitespace(value)) == wants_it;
}

Task<Result<void>> wait(Call& call) {
  const Json& arguments = call.arguments;
  const std::string& condition = arguments["condition"].string();
  const int64_t duration = parse_integer(arguments["value"].string()).value_or(-1);
  if (condition == "duration" && (duration < 0 || duration > max_duration))
    co_return fail(driver::invalid_params, "'value' must be \"0\" to \"10000\" for a duration");
  const io::Milliseconds began = io::now();
  const io::Deadline patience(call.deadline.remaining());
  // The last look must have time to end.
  call.deadline = io::Deadline(patience.remaining() + (condition == "duration" ? duration : 0) +
                               driver::actionability_time);
  CO_TRY(call.enter(Read));
  if (condition == "target_present" && arguments.contains("target"))
    CO_UNWRAP(call.node_of(arguments["target"].string()));
  if (condition == "duration") co_await io::sleep(duration);
  const bool is_met = condition == "duration" || CO_TRY(wait_for_condition(call, arguments, patience));
  call.envelope.facts.set("condition", condition)
      .set("satisfied", is_met)
      .set("elapsed_ms", io::now() - began);
  if (!is_met) co_return refusal("condition_unmet");
  call.succeed(Effect::None, concat("Waited for ", condition));
  co_return {};
}

}  // namespace

Task<Result<bool>> wait_until_still(driver::Tab& tab, io::Deadline deadline) {
  if (!CO_TRY(tab.wait_for_state("settled", deadline.remaining()))["met"].boolean()) co_return false;
  while ((co_await is_animating(tab)).value_or(false)) {
    if (deadline.has_passed()) co_return false;
    co_await let_page_run(tab, deadline);
  }
  co_return true;
}

Task<Result<bool>> wait_for_condition(Call& call, const Json& wanted, io::Deadline deadline) {
  const std::string& condition = wanted["condition"].string();
  if (condition == "load_ready")
    co_return CO_TRY(call.tab->wait_for_state("load", deadline.remaining()))["met"].boolean();
  if (condition == "visual_settle") co_return co_await wait_until_still(*call.tab, deadline);
  for (;;) {
    // A page that is between two documents refuses to be read, and the wait outlasts that.
    const Result<bool> met = call.tab->is_navigating() ? false : co_await holds(call, wanted);
    if (met ? *met : met.error().kind != cdp::failed) co_return met;
    if (deadline.has_passed()) co_return false;
    co_await let_page_run(*call.tab, deadline);
  }
}

GovernedTool wait_tool() {
  return declare(
      {"browser_wait", "Wait", "Wait until a condition holds.", ReadOnly}, Settles | TakesSubject,
      {{"condition",
        Shape::choice({"load_ready", "url_contains", "text_present", "text_absent", "target_present",
                       "target_absent", "visual_settle", "selector_present", "duration"})
            .required()},
       {"value", Shape::text(1, 2000).about("The text, or for duration \"0\" to \"10000\" ms.")}},
      {"condition=load_ready | condition=visual_settle | condition=url_contains value | "
       "condition=text_present value | "
       "condition=text_absent value | condition=duration value | condition=selector_present selector | "
       "condition=target_present target | condition=target_present selector | condition=target_absent target "
       "| "
       "condition=target_absent selector"},
      wait);
}

}  // namespace skiff::tools::governed
