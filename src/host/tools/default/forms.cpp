#include "base/strings.h"
#include "base/unicode.h"
#include "host/driver/input.h"
#include "host/io/files.h"
#include "host/tools/arguments.h"
#include "host/tools/default/action.h"
#include "host/tools/default/default_tools.h"

namespace skiff::tools {
namespace {

using driver::Aim;
using driver::Element;
using driver::Purpose;

std::string describe_other_value(Session& session, const Unexpanded& given, const std::string& held) {
  const auto secret = session.secrets().secret_named_in(given.text);
  if (!secret) return concat(", but the field now holds ", Json(truncate_utf8(held, 200)).dump());
  if (held.size() >= 3 && held != "*****") session.environment().secrets.add_spelling(*secret, held);
  return ", but the field now holds something else";
}

// Puts a value into a field, and says so if the page then holds another.
Task<Result<Reply>> enter_value(Session& session, const driver::Target& target, Purpose purpose,
                                const Unexpanded& value, std::string head) {
  const Action action = CO_TRY(Action::begin(session));
  const Element field = CO_TRY(aim_at(action.tab(), target, purpose)).element;
  const Json host = CO_TRY(field.ask("hostName"));
  const std::string text = CO_UNWRAP(session.secrets().expand(value.text, host.string()));
  CO_TRY(replace_text(field, text));
  const std::string outcome = CO_TRY(action.settle());

  Json held;
  if (action.is_on_same_page()) held = (co_await field.ask("otherValue", {text})).value_or(Json());
  if (held.is_string()) head += describe_other_value(session, value, held.string());
  co_return co_await action.with_changes(concat(head, ". ", outcome));
}

struct Fill {
  driver::Target target;
  Unexpanded value;

  static Tool declare() {
    return tool<Fill>(
        {"fill", "Fill a field",
         "Replace the text of an input, textarea or editable element. Write a secret as its placeholder, "
         "such as $LP_PASSWORD, which Skiff fills in.",
         Recorded | ReportsPageState},
        with_target(&Fill::target, {param("value", &Fill::value, "The new text.")}));
  }

  Task<Result<Reply>> run(Session& session) const {
    return enter_value(session, target, Purpose::Fill, value,
                       concat("Filled element (", target.describe(), ") with \"", value.text, "\""));
  }
};

struct SelectOption {
  driver::Target target;
  Unexpanded value;

  static Tool declare() {
    return tool<SelectOption>(
        {"selectOption", "Choose an option", "Choose an option of a <select>.", Recorded | ReportsPageState},
        with_target(&SelectOption::target,
                    {param("value", &SelectOption::value, "The option's value, or else its text.")}));
  }

  Task<Result<Reply>> run(Session& session) const {
    return enter_value(session, target, Purpose::Select, value,
                       concat("Selected option '", value.text, "' (", target.describe(), ")"));
  }
};

struct SetChecked {
  driver::Target target;
  bool checked = true;

  static Tool declare() {
    return tool<SetChecked>(
        {"setChecked", "Check or uncheck",
         "Set a checkbox or radio button, clicking it only if its state differs.",
         Recorded | ReportsPageState},
        with_target(&SetChecked::target, {param("checked", &SetChecked::checked, "The state wanted.")}));
  }

  Task<Result<Reply>> run(Session& session) const {
    const Action action = CO_TRY(Action::begin(session));
    const Aim aim = CO_TRY(aim_at(action.tab(), target, Purpose::Check));
    Json state = CO_TRY(aim.element.ask("checkedState"));
    if (state["isRadio"].boolean() && !checked)
      co_return fail(driver::invalid_params,
                     "a radio button cannot be unchecked; check another of its group");
    if (state["checked"].boolean() != checked) CO_TRY(click(target, Purpose::Check, aim));
    const std::string outcome = CO_TRY(action.settle());

    state = nullptr;
    if (action.is_on_same_page()) state = (co_await aim.element.ask("checkedState")).value_or(Json());
    const std::string_view wanted = checked ? "checked" : "unchecked";
    if (state["isConnected"].boolean() && state["checked"].boolean() != checked)
      co_return fail(driver::not_actionable, concat("element (", target.describe(),
                                                    ") was clicked, but the page did not "
                                                    "let it become ",
                                                    wanted, "; read tree for the reason"));
    co_return co_await action.with_changes(
        concat("Set element (", target.describe(), ") to ", wanted, ". ", outcome));
  }
};

struct Upload {
  driver::Target target;
  std::vector<std::string> paths;

  static Tool declare() {
    return tool<Upload>({"upload", "Choose files", "Set the files of a file input, even a hidden one.",
                         Recorded | ReportsPageState | OpenWorld},
                        with_target(&Upload::target, {param("paths", &Upload::paths,
                                                            "Files, relative to the working folder.")}));
  }

  Task<Result<Reply>> run(Session& session) const {
    Json files = Json::array();
    for (const std::string& path : paths) {
      const std::string file = CO_UNWRAP(resolve_path(path));
      if (!io::is_regular_file(file)) co_return fail(concat("there is no file at ", file));
      files.push(file);
    }
    if (paths.empty()) co_return fail(driver::invalid_params, "'paths' must name at least one file");
    const Action action = CO_TRY(Action::begin(session));
    const Element aimed = CO_TRY(aim_at(action.tab(), target, Purpose::Upload)).element;
    const Element input = CO_TRY(aimed.ask_for_node("controlOf"));
    if (paths.size() > 1 && !CO_TRY(input.ask("takesManyFiles")).boolean())
      co_return fail(driver::invalid_params, "this input takes one file");
    Json params = input.reference();
    params.set("files", std::move(files));
    CO_UNWRAP(driver::tolerate_effects(co_await action.tab().call("DOM.setFileInputFiles", params)));
    co_return co_await action.finish(
        concat("Set ", paths.size(), " file(s) on element (", target.describe(), ")"));
  }
};

}  // namespace

std::vector<Tool> form_tools() {
  return {Fill::declare(), SelectOption::declare(), SetChecked::declare(), Upload::declare()};
}

}  // namespace skiff::tools
