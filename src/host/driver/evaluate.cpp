#include "host/driver/evaluate.h"

#include "base/strings.h"
#include "host/scripts.h"

namespace skiff::driver {
namespace {

constexpr io::Milliseconds promise_time = 30000;

}  // namespace

Task<Result<Evaluation>> evaluate(Tab& tab, const std::string& script, const Json& store) {
  const Json arguments = Json::Array{script, store.dump()};
  Json params{{"expression", concat(scripts::evaluate, "\n(...", arguments.dump(), ")")},
              {"awaitPromise", true},
              {"returnByValue", true},
              {"userGesture", true}};
  if (tab.has_fast_clock()) params.set("fastClockBudget", promise_time);
  const Error late{{}, "promise: timed out waiting for resolution"};
  const Result<Json> outcome = co_await io::within(promise_time, late, tab.call("Runtime.evaluate", params));
  if (!outcome && outcome.error().kind == cdp::failed) {
    // That is Chromium's word for an async function that was terminated.
    const std::string& reason = outcome.error().message;
    co_return fail("the script did not finish: " +
                   (reason == "Internal error" ? "Execution was terminated" : reason));
  }
  if (!outcome) co_return std::unexpected(outcome.error());
  if (const Json* thrown = outcome->find("exceptionDetails")) co_return fail(exception_message(*thrown));

  const Json& result = (*outcome)["result"]["value"];
  const std::string& text = result["text"].string();
  Json kept = Json::parse(result["store"].string()).value_or(Json());
  co_return Evaluation{.text = text,
                       .value = result["isJson"].boolean() ? Json::parse(text).value_or(Json()) : Json(text),
                       .store = kept.is_object() ? std::move(kept) : Json::object(),
                       .is_json_value = result["isJson"].boolean() || result["isString"].boolean()};
}

}  // namespace skiff::driver
