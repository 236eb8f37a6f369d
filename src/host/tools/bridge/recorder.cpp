#include "host/tools/bridge/recorder.h"

#include "host/tools/bridge/actions.h"
#include "host/tools/bridge/workflow.h"

namespace skiff::tools::bridge {
namespace {

void conclude(Json& receipt, std::string_view outcome, std::string_view reason,
              const Error* error = nullptr) {
  receipt.set("outcome", outcome).set("reason", reason);
  if (error) receipt.set("error_type", type_of(*error));
}

Json required_inputs(const Json& workflow) {
  const std::vector<std::string> names = placeholders_in(workflow);
  return Json::Array(names.begin(), names.end());
}

Json begin_child(std::string_view kind, const Json& record) {
  return Receipts::begin(kind)
      .set("workflow_sha256", record["workflow_sha256"])
      .set("parent_receipt_id", record["receipt_id"])
      .set("source_outcome", record["outcome"]);
}

}  // namespace

Task<> Recorder::run_steps(const Run& run, const Json& actions, BrowserSession& session,
                           Json& receipt) const {
  const std::string record_id = (run.record ? *run.record : receipt)["receipt_id"].string();
  const std::string_view hash_field = receipts_.step_hash_field();
  for (size_t i = 0; i < actions.items().size(); ++i) {
    const io::Milliseconds began = io::now();
    Result<Json> result = co_await run_action(session, actions.at(i));
    Json step{{"index", i + 1}, {"type", actions.at(i)["type"]}, {"outcome", "PASS"}};
    if (result) {
      // How far a page had loaded is a matter of timing.
      if (step["type"].string() == "navigate") result->set("ready", "complete");
      step.set(hash_field, receipts_.step_hash(record_id, i + 1, *result));
    } else {
      const bool is_blocked = result.error().kind == permission_error;
      step.set("outcome", "FAIL").set("error_type", type_of(result.error()));
      conclude(receipt, is_blocked ? "BLOCKED" : "FAIL", is_blocked ? "destination_blocked" : "action_error",
               &result.error());
    }
    const bool differs =
        run.record && (!result || step[hash_field] != (*run.record)["steps"].at(i)[hash_field]);
    if (run.record) step.set("matches_original", !differs);
    if (differs) step.set("outcome", "FAIL");
    if (differs && result) conclude(receipt, "FAIL", "observation_mismatch");
    receipt.find("steps")->push(std::move(step.set("duration_ms", io::now() - began)));
    if (!result || (differs && !run.outlasts_mismatch)) break;
  }
}

Task<Result<void>> Recorder::execute(const Run& run, Json& receipt) const {
  receipt.set("outcome", "PASS")
      .set("engine", run.engine)
      .set("engine_version", nullptr)
      .set("engine_sha256", nullptr)
      .set("steps", Json::array());
  if (run.record && (*run.record)["outcome"].string() != "PASS") {
    conclude(receipt, "BLOCKED", "source_not_complete");
    co_return {};
  }
  if (std::ranges::any_of(placeholders_in(run.workflow),
                          [&run](const std::string& name) { return !run.inputs.contains(name); })) {
    conclude(receipt, "BLOCKED", "missing_replay_inputs");
    if (run.record) receipt.set("required_replay_inputs", required_inputs(run.workflow));
    co_return {};
  }
  const Json filled = fill_in(run.workflow, run.inputs);
  CO_UNWRAP(check_url(filled["url"].string()));
  CO_UNWRAP(check_action_values(filled["actions"]));

  BrowserSession session(run.engine);
  Result<void> opened = co_await session.start(launch_);
  receipt.set("engine_version", session.version()["product"])
      .set("engine_sha256", session.executable_digest());
  if (opened) opened = (co_await navigate(session, filled["url"].string())).transform([](const Json&) {});
  if (opened)
    co_await run_steps(run, filled["actions"], session, receipt);
  else
    conclude(receipt, "BLOCKED",
             opened.error().kind == permission_error ? "destination_blocked" : "execution_unavailable",
             &opened.error());
  co_return {};
}

Task<Result<Json>> Recorder::record(const Json& workflow, const Json& inputs,
                                    const std::string& engine) const {
  CO_UNWRAP(check_url(workflow["url"].string()));
  CO_UNWRAP(check_action_fields(workflow["actions"]));
  CO_UNWRAP(check_placeholder_names(workflow));
  // A literal URL is stored as it is, so it is checked even when a missing input keeps it from being run.
  for (const Json& action : workflow["actions"].items())
    if (action.contains("url") && placeholders_in({{"actions", Json::Array{action}}}).empty())
      CO_UNWRAP(check_url(action["url"].string()));
  Json receipt = Receipts::begin("record");
  CO_TRY(execute({workflow, inputs, engine}, receipt));
  const Json stored = sanitise(workflow);
  receipt.set("workflow", stored)
      .set("required_replay_inputs", required_inputs(stored))
      .set("workflow_sha256", digest_of(stored));
  co_return receipts_.save(std::move(receipt));
}

Task<Result<Json>> Recorder::replay_on(const Run& run) const {
  Json receipt = begin_child("replay", *run.record);
  CO_TRY(execute(run, receipt));
  co_return receipts_.save(std::move(receipt));
}

Json Recorder::compare(const Json& record, const Json& light, const Json& chromium) const {
  Json runs;
  const Json* blocked = nullptr;
  for (const Json* run : {&light, &chromium}) {
    Json entry;
    for (const char* key : {"engine", "engine_version", "engine_sha256", "receipt_id", "outcome", "reason"})
      entry.set(key, (*run)[key]);
    runs.push(std::move(entry));
    if (!blocked && (*run)["outcome"].string() == "BLOCKED") blocked = run;
  }
  Json steps = Json::array();
  Json first_difference;
  const Json::Array& actions = record["workflow"]["actions"].items();
  for (size_t i = 0; i < actions.size(); ++i) {
    const Json& one = light["steps"].at(i);
    const Json& other = chromium["steps"].at(i);
    const auto outcome_of = [](const Json& step) {
      return step.is_null() ? Json("NOT_RUN") : step["outcome"];
    };
    const bool agree = one[receipts_.step_hash_field()] == other[receipts_.step_hash_field()] &&
                       one["outcome"] == other["outcome"];
    if (!agree && first_difference.is_null()) first_difference = i + 1;
    steps.push({{"index", i + 1},
                {"type", actions[i]["type"]},
                {"light", outcome_of(one)},
                {"chromium", outcome_of(other)},
                {"agree", agree}});
  }
  Json receipt = begin_child("comparison", record).set("outcome", "PASS").set("engine", "both");
  if (blocked)
    conclude(receipt, "BLOCKED", (*blocked)["reason"].string());
  else if (!first_difference.is_null() || light.contains("reason"))
    conclude(receipt, "FAIL", first_difference.is_null() ? light["reason"].string() : "engine_mismatch");
  if (const Json* needed = light.find("required_replay_inputs"))
    receipt.set("required_replay_inputs", *needed);
  return receipt.set("runs", runs)
      .set("steps", steps)
      .set("engines_agree", first_difference.is_null())
      .set("first_difference", first_difference);
}

Task<Result<Json>> Recorder::replay(const std::string& record_id, const Json& inputs,
                                    std::string engine) const {
  const Json record = CO_UNWRAP(receipts_.load_record(record_id));
  if (engine.empty()) engine = record["engine"].string() == "chromium" ? "chromium" : "light";
  if (engine != "both") co_return co_await replay_on({record["workflow"], inputs, engine, &record});
  const Json light = CO_TRY(replay_on({record["workflow"], inputs, "light", &record, true}));
  const Json chromium = CO_TRY(replay_on({record["workflow"], inputs, "chromium", &record, true}));
  co_return receipts_.save(compare(record, light, chromium));
}

}  // namespace skiff::tools::bridge
