// The path that every call takes.
#include <chrono>

#include "base/strings.h"
#include "host/tools/governed/conditions.h"
#include "host/tools/governed/governed_tool.h"
#include "host/tools/loading.h"

namespace skiff::tools::governed {
namespace {

constexpr io::Milliseconds settle_time = 5000;
constexpr io::Milliseconds expectation_time = 2000;
constexpr io::Milliseconds glance_time = 1000;

Result<void> validate(Call& call, const GovernedTool& tool, const Result<Json>& given) {
  call.arguments = TRY(tool.declared.check(TRY(given)));
  const Json& expect = call.arguments["expect"];
  if (expect.is_object() && expect.contains("value") == (expect["condition"].string() == "load_ready"))
    return fail(driver::invalid_params, "'expect.value' goes with every condition but load_ready");
  return {};
}

Result<void> check_authority(Call& call) {
  if (call.tool == "policy_explain") return {};
  if (!call.authority) return refusal("invalid_authority");
  if (call.policy().requires_audit() && !call.workspace.governance.audit.catch_up())
    return refusal("audit_unavailable");
  return call.admit(call.policy().decide_use(call.tool, call.arguments["action"].string() == "close"));
}

// A tool may move its own deadline.
Task<Result<void>> act_in_time(Call& call, Run run) {
  const io::Promise<Result<void>> outcome;
  Task<> acting = io::resolve_with(outcome, run(call));
  io::Timer timer;
  const std::function<void()> check = [&] {
    call.deadline.has_passed() ? outcome.resolve(fail(driver::timed_out, {}))
                               : timer.start(call.deadline.remaining(), check);
  };
  acting.start();
  timer.start(call.deadline.remaining(), check);
  co_return co_await outcome;
}

// The driver's words may hold the page's, so they go into the facts and never into the summary.
void report_error(Call& call, const Error& error) {
  Envelope& envelope = call.envelope;
  if (is_refusal(error)) return envelope.refuse(error.kind.name, error.message);
  if (!error.message.empty()) envelope.facts.set("detail", error.message);
  const bool is_late = error.kind == driver::timed_out || error.kind == driver::navigation_timeout;
  if (call.is_dispatched) return envelope.refuse(is_late ? "timeout" : "lost_reply");
  if (error.kind == driver::invalid_params) return envelope.refuse("invalid_input");
  if (error.kind == driver::dialog_open) return envelope.refuse("dialog_open");
  if (!call.workspace.session.live_context()) return envelope.refuse("browser_disconnected");
  if (error.kind == driver::crashed || error.kind == cdp::unknown_session)
    return envelope.refuse("tab_unavailable");
  envelope.refuse(is_late ? "deadline" : "browser_error");
}

// Holds the tab if policy refuses the place where it is now.
Task<Result<void>> check_landing(Call& call, Slot& slot, unsigned needs) {
  driver::Tab* tab = call.workspace.tab_in(slot);
  if (!tab) co_return {};
  const std::string host = co_await host_shown_in(*tab);
  const Result<void> admitted = host.empty() ? Result<void>() : call.admit(call.policy().decide(host, needs));
  if (!admitted) call.host = host;
  if (!admitted || call.tool == "browser_navigate") slot.is_held = !admitted;
  co_return admitted;
}

Task<Result<void>> follow_popups(Call& call) {
  Result<void> landings;
  Json opened;
  for (Slot* popup : co_await call.workspace.adopt_popups()) {
    opened.push(popup->handle);
    if (driver::Tab* tab = call.workspace.tab_in(*popup))
      std::ignore = co_await wait_until_settled(*tab, std::min(settle_time, call.deadline.remaining()));
    if (const Result<void> landed = co_await check_landing(call, *popup, 0); !landed) landings = landed;
  }
  if (!opened.is_null()) call.envelope.facts.set("opened_tabs", std::move(opened));
  co_return landings;
}

Task<Result<void>> follow_effects(Call& call) {
  Json& facts = call.envelope.facts;
  if (call.is_dispatched && call.envelope.status == Status::Succeeded)
    std::ignore = co_await wait_until_settled(*call.tab, std::min(settle_time, call.deadline.remaining()));
  const Result<void> popups = call.is_dispatched ? co_await follow_popups(call) : Result<void>();
  if (call.slot->generation != call.generation) {
    // A call that only observed has read whatever page came meanwhile.
    const bool has_read = !call.is_dispatched || call.tool == "browser_navigate";
    CO_TRY(check_landing(call, *call.slot, has_read ? Read : 0));
    if (call.is_dispatched)
      facts.set("landing", {{"url", call.tab->url()}, {"document_generation", call.slot->generation}});
  }
  CO_UNWRAP(popups);
  if (const auto& dialog = call.tab->dialog(); dialog && call.is_dispatched) {
    facts.set("dialog_opened", true).set("dialog_type", dialog->type);
    call.envelope.next_steps = Json::Array{"Answer the dialog with browser_dialog."};
  }
  co_return {};
}

// Nothing of a refused page reaches the client.
void withhold(Call& call, const Error& denial) {
  Envelope& envelope = call.envelope;
  Json kept = Json::object();
  for (const char* key : {"tab", "denial_id", "opened_tabs"})
    if (envelope.facts.contains(key)) kept.set(key, envelope.facts[key]);
  envelope.facts = std::move(kept);
  envelope.images.clear();
  envelope.effect = call.is_dispatched ? Effect::Applied : Effect::None;
  envelope.refuse(denial.kind.name, concat("A tab landed on ", call.host.value_or(""),
                                           ", which policy does not allow, and is held."));
  envelope.next_steps = Json::Array{"Navigate that tab to an allowed URL, or close it."};
}

Task<> check_expectation(Call& call) {
  const Json* expect = call.arguments.find("expect");
  if (!expect || call.envelope.status != Status::Succeeded) co_return;
  const Result<bool> met = co_await io::within(
      2 * expectation_time, {}, wait_for_condition(call, *expect, io::Deadline(expectation_time)));
  if (!met && is_refusal(met.error()))
    call.envelope.refuse(met.error().kind.name);
  else if (!met || !*met)
    call.envelope.refuse("expectation_unmet");
}

Task<> finish_in_tab(Call& call) {
  const int64_t before = call.slot->generation;
  Result<void> landed = co_await follow_effects(call);
  if (landed && call.arguments.contains("expect")) {
    co_await check_expectation(call);
    if (call.slot->generation != before) landed = co_await check_landing(call, *call.slot, 0);
  }
  if (!landed) co_return withhold(call, landed.error());
  if (call.slot->is_held || call.tab->is_closed() || call.envelope.status == Status::Blocked) co_return;

  Session& session = call.workspace.session;
  session.switch_to(*call.tab);
  if (const std::string notice = co_await session.follow_needs(); !notice.empty())
    call.envelope.facts.set("engine", notice);
  call.tab = call.workspace.tab_in(*call.slot);
  if (call.tab) call.envelope.readiness = co_await readiness_of(*call.tab);
}

void audit(Call& call, io::Milliseconds began) {
  Envelope& envelope = call.envelope;
  const Verdict& verdict = call.verdict;
  const bool is_blocked = envelope.status == Status::Blocked;
  Json observed = Json(call.measures).set("readiness", envelope.readiness);
  if (call.host) observed.set("host", *call.host);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  Json entry{{"timestamp_ms", std::chrono::duration_cast<std::chrono::milliseconds>(now).count()},
             {"invocation", envelope.invocation},
             {"workspace", call.workspace.id},
             {"tool", call.tool},
             {"capabilities", capability_names(call.needs)},
             {"authority", call.authority ? call.policy().digest() : "invalid"},
             {"allowed", !is_blocked},
             {"reason", is_blocked ? envelope.facts["reason"]
                                   : Json(verdict.reason.empty() ? "permitted" : verdict.reason)},
             {"status", name_of(envelope.status)},
             {"effect", name_of(envelope.effect)},
             {"summary", envelope.summary},
             {"duration_ms", io::now() - began},
             {"channel", "mcp"},
             {"observed", std::move(observed)}};
  if (call.policy().is_given())
    entry.set("policy_mode", verdict.is_observed ? "observe" : call.policy().mode());
  if (verdict.is_observed) entry.set("policy_observed", true);
  if (!verdict.grant_id.empty()) entry.set("grant_id", verdict.grant_id);
  if (!verdict.reason.empty()) entry.set("denial_id", verdict.denial_id).set("policy_rule", verdict.rule);
  envelope.is_audit_unconfirmed = !call.workspace.governance.audit.append(entry);
}

Task<> run_checked(Call& call, const GovernedTool& tool, const Result<Json>& arguments) {
  Result<void> outcome = validate(call, tool, arguments);
  if (outcome) outcome = check_authority(call);
  if (outcome) {
    co_await call.workspace.adopt_popups();
    call.deadline = io::Deadline(call.arguments["timeout_ms"].integer());
    outcome = co_await act_in_time(call, tool.run);
  }
  if (!outcome) report_error(call, outcome.error());
  if (call.slot) call.tab = call.workspace.tab_in(*call.slot);
  if (call.slot && call.tab) co_await finish_in_tab(call);
}

}  // namespace

Task<std::string> readiness_of(driver::Tab& tab) {
  if (tab.is_navigating()) co_return "loading";
  const Json facts =
      (co_await io::within(glance_time, {}, driver::ask_page(tab, "pageFacts"))).value_or(Json());
  co_return facts.is_null() ? "unknown" : facts["ready"].string();
}

Task<Envelope> run_call(Workspace& workspace, const GovernedTool& tool, Result<Json> arguments) {
  const io::Milliseconds began = io::now();
  Call call(workspace, tool.declared.info.name);
  if (const Policy* policy = workspace.governance.policy_file.refresh()) call.authority = *policy;
  if (workspace.running_calls++ == 0) workspace.running_invocation = call.envelope.invocation;
  bool has_ended = false;
  {
    // A cancelled task leaves this scope too.
    const std::shared_ptr<void> on_exit(nullptr, [&](void*) {
      --workspace.running_calls;
      if (!has_ended) call.envelope.refuse("cancelled");
      if (!has_ended && call.is_dispatched) call.envelope.effect = Effect::Unknown;
      audit(call, began);
    });
    co_await run_checked(call, tool, arguments);
    has_ended = true;
  }
  Envelope& envelope = call.envelope;
  // After the audit, since it may repeat what the client sent.
  if (envelope.facts["reason"].string() == "invalid_input" && envelope.facts.contains("detail"))
    envelope.summary = concat("The arguments are not valid: ", envelope.facts["detail"].string(), ".");
  co_return std::move(envelope);
}

}  // namespace skiff::tools::governed
