// Checks every field, fills them, sees that the values held, and only then submits.
#include "base/strings.h"
#include "host/tools/governed/governed_tool.h"
#include "host/tools/loading.h"
#include "host/tools/text.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;
using driver::Purpose;
using Outcome = Task<Result<void>>;

constexpr size_t max_text_characters = 8000;
constexpr io::Milliseconds reaction_time = 1000;

struct Field {
  Subject subject;
  // From the helper planFill: {way, value} or {problem}.
  Json plan;
};

Result<void> check_fields(const Json& fields) {
  for (size_t i = 0; i < fields.items().size(); ++i) {
    const Json& value = fields.at(i)["value"];
    Result<void> checked = check_forms(fields.at(i), "target | selector");
    const bool is_list = value.is_array() && std::ranges::all_of(value.items(), &Json::is_string);
    if (!is_list && !value.is_string() && !value.is_bool() && !value.is_number())
      checked = fail("'value' must be a string, a boolean or a list of strings");
    if (count_characters(value.string()) > max_text_characters)
      checked = fail("'value' must have at most 8000 characters");
    if (!checked) return fail(driver::invalid_params, concat("fields[", i, "]: ", checked.error().message));
  }
  return {};
}

// 0 for one that is in no form.
Task<Result<int64_t>> form_of(const Element& control) {
  const Result<Element> form = co_await control.ask_for_node("formOf");
  if (!form && form.error().kind == driver::node_not_found) co_return 0;
  co_return co_await CO_UNWRAP(form).backend_id();
}

Task<Result<Json>> find_problems(const std::vector<Field>& fields, const std::optional<Subject>& submit) {
  Json problems;
  const int64_t form = submit ? CO_TRY(form_of(submit->element)) : 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    Json problem = fields[i].plan["problem"];
    if (problem.is_null() && submit && (form == 0 || form != CO_TRY(form_of(fields[i].subject.element))))
      problem = "submit_not_owned";
    if (!problem.is_null()) problems.push({{"field", i}, {"problem", problem}});
  }
  co_return problems;
}

Outcome fill(Call& call, const Field& field) {
  const Element& element = field.subject.element;
  const std::string& way = field.plan["way"].string();
  const Json& value = field.plan["value"];
  if (way == "text") {
    CO_TRY(call.aim(field.subject, Purpose::Fill));
    co_return co_await commit_text(element, value.string());
  }
  if (CO_TRY(element.ask("holdsPlanned", {field.plan})).boolean()) co_return {};
  if (way == "options") co_return driver::tolerate_effects(co_await element.ask("chooseOptions", {value}));
  const driver::Aim aim = CO_TRY(call.aim(field.subject, Purpose::Check));
  co_return co_await click(field.subject.target, Purpose::Check, aim);
}

Outcome fill_all(Call& call, const std::vector<Field>& fields) {
  for (size_t i = 0; i < fields.size(); ++i) {
    if (call.tab->dialog()) co_return refusal("dialog_open");
    call.dispatch();
    CO_UNWRAP((co_await fill(call, fields[i])).transform_error(explain_obstacle));
    call.envelope.effect = Effect::Partial;
    call.envelope.facts.set("filled_count", i + 1);
  }
  CO_TRY(wait_until_settled(*call.tab, std::min(reaction_time, call.deadline.remaining() / 2)));
  Json reverted;
  for (size_t i = 0; i < fields.size(); ++i)
    if (!(co_await fields[i].subject.element.ask("holdsPlanned", {fields[i].plan})).value_or(true).boolean())
      reverted.push(i);
  if (reverted.is_null()) co_return {};
  call.envelope.facts.set("filled_count", fields.size() - reverted.items().size()).set("reverted", reverted);
  co_return refusal("fields_reverted");
}

Outcome fill_form(Call& call) {
  const Json& arguments = call.arguments;
  CO_UNWRAP(check_fields(arguments["fields"]));
  const bool submits = names_subject(arguments, "submit_");
  CO_TRY(call.enter(Read | Write | (submits ? Action : 0)));
  Json& facts = call.envelope.facts.set("filled_count", 0).set("submitted", false);

  std::vector<Field> fields;
  for (const Json& given : arguments["fields"].items()) {
    facts.set("field", fields.size());
    const Subject subject = CO_TRY(call.subject(given));
    CO_TRY(guard_credential(call, subject.element));
    const Json plan = CO_TRY(subject.element.ask("planFill", {given["value"]}));
    if (plan.contains("way"))
      CO_TRY(call.aim(subject, plan["way"].string() == "toggle" ? Purpose::Check : Purpose::Fill));
    fields.push_back({subject, plan});
  }
  facts.take("field");
  std::optional<Subject> submit;
  if (submits) submit = CO_TRY(call.subject(arguments, "submit_"));
  if (const Json problems = CO_TRY(find_problems(fields, submit)); !problems.is_null()) {
    facts.set("problems", problems);
    co_return refusal("field_value_rejected");
  }

  CO_TRY(fill_all(call, fields));
  std::string sentence = concat("Filled ", fields.size(), fields.size() == 1 ? " field" : " fields");
  if (submit) {
    if (call.tab->dialog()) co_return refusal("dialog_open");
    const driver::Aim aim = CO_TRY(call.aim(*submit, Purpose::Click));
    const bool is_valid = CO_TRY(submit->element.ask("wouldPassValidation")).boolean();
    CO_UNWRAP((co_await click(submit->target, Purpose::Click, aim)).transform_error(explain_obstacle));
    if (!is_valid) co_return refusal("form_invalid");
    facts.set("submitted", true);
    sentence += " and submitted with " + call.describe(*submit);
  }
  call.measures.set("count", fields.size());
  call.succeed(Effect::Applied, sentence);
  co_return {};
}

}  // namespace

GovernedTool fill_form_tool() {
  const Shape field = Shape::object(
      {{"target", handle_shape()},
       {"selector", selector_shape()},
       {"value", Shape::any().required().about("Text; an option's text or value, or a list of them; a "
                                               "boolean for a checkbox or radio; an ISO date.")}});
  return declare({"browser_fill_form", "Fill a form",
                  "Check all fields, then fill them. It submits only with a submit target, which must belong "
                  "to their form.",
                  acts},
                 Settles | Expects | EntersText | IsSlow,
                 {{"fields", Shape::list(field, 1, 30).required()},
                  {"submit_target", handle_shape()},
                  {"submit_selector", selector_shape()}},
                 {"submit_target | submit_selector | "}, fill_form);
}

}  // namespace skiff::tools::governed
