#include "host/tools/governed/governed_tool.h"

namespace skiff::tools::governed {
namespace {

// In the order of their bits.
constexpr auto modifiers = std::to_array<std::string_view>({"Alt", "Control", "Meta", "Shift"});

}  // namespace

Shape handle_shape() { return Shape::text(1, 64); }

Shape selector_shape() {
  return Shape::object(
      {{"name", Shape::text(1, 500).required()},
       {"role", Shape::choice({"button", "link", "checkbox", "radio", "textbox", "searchbox", "combobox",
                               "listbox", "slider", "spinbutton", "tab", "menuitem", "option"})},
       {"exact", Shape::boolean()}});
}

unsigned modifier_bits(const Json& arguments) {
  unsigned bits = 0;
  for (size_t i = 0; i < modifiers.size(); ++i)
    if (std::ranges::contains(arguments["modifiers"].items(), Json(modifiers[i]))) bits |= 1U << i;
  return bits;
}

GovernedTool declare(const ToolInfo& info, unsigned takes, std::vector<Shape::Field> fields,
                     std::vector<std::string_view> forms, Run run) {
  const auto add = [&](Takes group, std::initializer_list<Shape::Field> more) {
    if ((takes & group) != 0) fields.insert(fields.end(), more);
  };
  add(TakesSubject,
      {{"target", handle_shape().about("A target_ handle.")},
       {"selector", selector_shape().about("Instead of target: a control by its accessible name.")}});
  add(TakesPoint,
      {{"view", handle_shape().about("A screenshot's view_ handle, in whose pixels x and y are.")},
       {"x", Shape::number()},
       {"y", Shape::number()}});
  add(TakesModifiers,
      {{"modifiers", Shape::list(Shape::choice({modifiers.begin(), modifiers.end()}), 0, 4)}});
  add(EntersText, {{"user_authorized_credentials",
                    Shape::boolean().about("Only if the user has told you to enter this credential.")}});
  add(Expects,
      {{"expect",
        Shape::object(
            {{"condition",
              Shape::choice({"load_ready", "url_contains", "text_present", "text_absent"}).required()},
             {"value", Shape::text(1, 2000)}})
            .about("Checked for 2 s afterwards.")}});
  add(Settles, {{"visual_settle", Shape::boolean().or_else(true)}});
  if (info.name != "policy_explain") fields.push_back({"tab", handle_shape()});
  fields.push_back({"timeout_ms", Shape::integer(100, 30000).or_else((takes & IsSlow) != 0 ? 30000 : 8000)});
  return {{info, Shape::object(fields), std::move(forms)}, run};
}

}  // namespace skiff::tools::governed
