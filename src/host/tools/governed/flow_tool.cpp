// Several calls in one, each of which takes the whole path by itself.
#include "base/strings.h"
#include "host/tools/governed/governed_tool.h"

namespace skiff::tools::governed {
namespace {

const GovernedTool* tool_of(const Json& step) {
  const GovernedTool* tool = find_tool(all_tools(), step["tool"].string());
  return tool ? tool : find_tool(all_tools(), "browser_" + step["tool"].string());
}

std::string id_of(const Json& step, size_t index) {
  return step.contains("id") ? step["id"].string() : concat("step_", index + 1);
}

// https://www.rfc-editor.org/rfc/rfc6901
Result<Json> follow_pointer(const Json& envelope, const std::string& pointer) {
  const Json* at = &envelope;
  const std::vector<std::string_view> parts = split(pointer, '/');
  for (size_t i = 1; i < parts.size() && at; ++i) {
    const std::string key = replace_all(replace_all(parts[i], "~1", "/"), "~0", "~");
    const auto index = static_cast<size_t>(parse_integer(key).value_or(-1));
    at = index < at->items().size() ? &at->at(index) : at->find(key);
  }
  if (!at) return fail(driver::invalid_params, concat("the flow_ref pointer '", pointer, "' leads nowhere"));
  return *at;
}

// Replaces each {"flow_ref": ...} with what `look_up` gives for it.
Result<Json> replace_references(const Json& value, const std::function<Result<Json>(const Json&)>& look_up) {
  if (const Json* reference = value.find("flow_ref"); reference && value.members().size() == 1)
    return look_up(*reference);
  if (value.items().empty() && value.members().empty()) return value;
  Json replaced;
  for (const Json& item : value.items()) replaced.push(TRY(replace_references(item, look_up)));
  for (const auto& [key, member] : value.members())
    replaced.set(key, TRY(replace_references(member, look_up)));
  return replaced;
}

Result<void> check_steps(const Json::Array& steps) {
  std::set<std::string> earlier;
  const auto check_reference = [&earlier](const Json& reference) -> Result<Json> {
    TRY(Shape::object({{"step", Shape::text().required()}, {"pointer", Shape::text().required()}})
            .check(reference, "flow_ref"));
    const std::string& pointer = reference["pointer"].string();
    if (!earlier.contains(reference["step"].string())) return fail("a flow_ref names no earlier step");
    if (!pointer.empty() && !pointer.starts_with('/')) return fail("a flow_ref pointer begins with /");
    return Json();
  };
  for (size_t i = 0; i < steps.size(); ++i) {
    const GovernedTool* tool = tool_of(steps[i]);
    Result<Json> checked = replace_references(steps[i]["arguments"], check_reference);
    if (!tool || tool->declared.info.name == "browser_flow")
      checked = fail(tool ? "a flow cannot hold a flow" : "no tool has that name");
    if (!earlier.insert(id_of(steps[i], i)).second) checked = fail("an earlier step has that id");
    if (!checked) return fail(driver::invalid_params, concat("steps[", i, "]: ", checked.error().message));
  }
  return {};
}

Json with_flow_defaults(Json arguments, const Json& flow, const GovernedTool& tool) {
  if (!arguments.is_object()) arguments = Json::object();
  const bool takes_tab = tool.declared.info.name != "policy_explain" && !arguments["new_tab"].boolean();
  if (takes_tab && flow.contains("tab") && !arguments.contains("tab")) arguments.set("tab", flow["tab"]);
  const Json& usual = tool.declared.arguments.schema()["properties"]["timeout_ms"]["default"];
  if (!arguments.contains("timeout_ms"))
    arguments.set("timeout_ms", flow["timeout_ms"].integer() == 8000 ? usual : flow["timeout_ms"]);
  return arguments;
}

Task<Result<void>> flow(Call& call) {
  const Json::Array& steps = call.arguments["steps"].items();
  CO_UNWRAP(check_steps(steps));
  // Each step has its own.
  call.deadline = io::Deadline(INT32_MAX);
  call.dispatch();
  Envelope& whole = call.envelope;
  Json by_id;
  Json envelopes;
  Envelope worst;
  size_t completed = 0;
  for (size_t i = 0;
       i < steps.size() && (completed == i || call.arguments["on_error"].string() == "continue"); ++i) {
    const GovernedTool& tool = *tool_of(steps[i]);
    const Result<Json> arguments = replace_references(steps[i]["arguments"], [&by_id](const Json& reference) {
      return follow_pointer(by_id[reference["step"].string()], reference["pointer"].string());
    });
    const Envelope step = co_await run_call(call.workspace, tool, arguments.transform([&](const Json& given) {
      return with_flow_defaults(given, call.arguments, tool);
    }));
    by_id.set(id_of(steps[i], i), step.to_json());
    envelopes.push(step.to_json().set("id", id_of(steps[i], i)));
    whole.images.insert(whole.images.end(), step.images.begin(), step.images.end());
    whole.effect = std::max(whole.effect, step.effect);
    whole.readiness = step.readiness;
    if (step.facts.contains("tab")) whole.facts.set("tab", step.facts["tab"]);
    if (step.status == Status::Succeeded) ++completed;
    if (step.status > worst.status) worst = step;
  }
  whole.facts.set("completed", completed)
      .set("total", steps.size())
      .set("stopped", envelopes.items().size() < steps.size())
      .set("steps", envelopes);
  call.measures.set("count", completed);
  whole.summary = concat("Completed ", completed, " of ", steps.size(), " steps.");
  if (completed == steps.size()) co_return {};
  whole.status = worst.status;
  whole.next_steps = worst.next_steps;
  whole.facts.set("reason", worst.facts["reason"]);
  if (whole.effect == Effect::Applied) whole.effect = Effect::Partial;
  co_return {};
}

}  // namespace

GovernedTool flow_tool() {
  const Shape step = Shape::object({{"tool", Shape::text(1, 64).required()},
                                    {"arguments", Shape::map(Shape::any())},
                                    {"id", Shape::text(1, 64)}});
  return declare(
      {"browser_flow", "Run several calls",
       R"(Run up to 20 calls in order. Any value may be {"flow_ref":{"step":"step_1","pointer":"/facts/matches/0/target"}}, )"
       "which reads an earlier step's result. tab and timeout_ms are defaults for the steps.",
       acts},
      0,
      {{"steps", Shape::list(step, 1, 20).required()},
       {"on_error", Shape::choice({"stop", "continue"}).or_else("stop")}},
      {}, flow);
}

}  // namespace skiff::tools::governed
