// Typing and keys, which stop short of a field that takes a credential.
#include "base/strings.h"
#include "base/unicode.h"
#include "host/tools/governed/governed_tool.h"
#include "host/tools/text.h"
#include "observe/items/credentials.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;
using driver::KeyPress;
using driver::Purpose;
using Outcome = Task<Result<void>>;

// Follows the focus from key to key, since a key or the page may move it into a field or frame that is off
// limits.
class FocusGuard {
 public:
  explicit FocusGuard(Call& call) : call_(call) {}

  Outcome before_key(bool is_character) {
    const bool has_stayed = focused_ && (co_await focused_->ask("hasFocus")).value_or(Json()).boolean();
    Result<void> allowed;
    if (!has_stayed) allowed = co_await find_focus();
    if (allowed && focused_ && is_character && !std::exchange(may_type_, true))
      allowed = co_await guard_credential(call_, *focused_);
    if (!allowed && has_sent_) call_.envelope.effect = Effect::Partial;
    if (allowed) call_.dispatch();
    has_sent_ = true;
    co_return allowed;
  }

 private:
  Outcome find_focus() {
    may_type_ = false;
    CO_UNWRAP(call_.admit_at(co_await host_shown_in(*call_.tab)));
    focused_ = CO_TRY(Element::focused(*call_.tab));
    co_return co_await call_.admit_frame_of(*focused_);
  }

  Call& call_;
  std::optional<Element> focused_;
  bool may_type_ = false;
  bool has_sent_ = false;
};

Task<Result<Subject>> field_to_type_in(Call& call) {
  if (names_subject(call.arguments)) co_return co_await call.subject(call.arguments);
  const Element focused = CO_TRY(Element::focused(*call.tab));
  CO_TRY(call.admit_frame_of(focused));
  co_return Subject{focused, {.backend_node_id = CO_TRY(focused.backend_id())}};
}

Outcome type_text(Call& call) {
  const std::string& text = call.arguments["text"].string();
  const bool clears = call.arguments["clear_first"].boolean();
  if (text.empty() && !clears)
    co_return fail(driver::invalid_params, "'text' may be empty only with clear_first");
  driver::Tab& tab = *CO_TRY(call.enter(Action));
  const Subject subject = CO_TRY(field_to_type_in(call));
  CO_TRY(guard_credential(call, subject.element));
  const Element field = CO_TRY(call.aim(subject, Purpose::Fill)).element;
  if (!CO_TRY(field.ask("takesKeys")).boolean())
    co_return refusal("not_editable", "That field takes its value whole; use browser_fill_form.");
  CO_UNWRAP((co_await field.ask("focusForTyping")).transform_error(explain_obstacle));

  FocusGuard guard(call);
  if (clears) {
    CO_TRY(guard.before_key(false));
    CO_TRY(clear_for_typing(field));
  }
  size_t typed = 0;
  const std::string keys = replace_all(text, "\r\n", "\n");
  for (size_t end = 0; end < keys.size() && !tab.dialog(); ++typed) {
    const size_t start = end;
    next_code_point(keys, end);
    CO_TRY(guard.before_key(true));
    CO_TRY(driver::type_text(tab, std::string_view(keys).substr(start, end - start)));
  }
  call.measures.set("count", typed);
  call.envelope.facts.set("typed", true).set("character_count", typed);
  call.succeed(
      typed < count_characters(keys) ? Effect::Partial : Effect::Applied,
      concat("Typed ", typed, typed == 1 ? " character into " : " characters into ", call.describe(subject)));
  co_return {};
}

struct Stroke {
  KeyPress press;
  bool is_character;
};

Result<std::vector<Stroke>> read_strokes(const Json& arguments, const std::string& held) {
  std::vector<Stroke> strokes;
  for (const Json& key :
       arguments.contains("key") ? Json::Array{arguments["key"]} : arguments["strokes"].items()) {
    const bool is_character = count_characters(key.string()) == 1;
    if (!is_character && !std::ranges::contains(driver::plain_key_names, key.string()))
      return fail(driver::invalid_params,
                  "a key is one character, or one of: " + join(driver::plain_key_names, ", "));
    strokes.push_back({TRY(KeyPress::parse(held + key.string())), is_character || key.string() == "Space"});
  }
  return strokes;
}

Outcome press_key(Call& call) {
  const Json& arguments = call.arguments;
  std::set<std::string> modifiers;
  for (const Json& name : arguments["modifiers"].items()) modifiers.insert(name.string() + '+');
  const std::vector<Stroke> strokes = CO_UNWRAP(read_strokes(arguments, join(modifiers, "")));
  driver::Tab& tab = *CO_TRY(call.enter(Action));
  const bool types = std::ranges::any_of(strokes, &Stroke::is_character);
  const Subject subject = CO_TRY(field_to_type_in(call));
  if (types) CO_TRY(guard_credential(call, subject.element));
  if (names_subject(arguments)) {
    CO_TRY(call.aim(subject, Purpose::Focus));
    CO_UNWRAP((co_await subject.element.ask("focus")).transform_error(explain_obstacle));
  }

  // Each stroke's events begin with the modifiers going down and end with their coming up.
  const std::span<const Json> first = strokes.front().press.events;
  const size_t held = modifiers.size();
  for (const Json& event : first.first(held)) tab.send("Input.dispatchKeyEvent", event);
  const std::shared_ptr<void> on_exit(nullptr, [&](void*) {
    for (const Json& event : first.last(held)) tab.send("Input.dispatchKeyEvent", event);
  });
  FocusGuard guard(call);
  const size_t total = strokes.size() * arguments["repeat"].integer();
  size_t pressed = 0;
  for (; pressed < total && !tab.dialog(); ++pressed) {
    const Stroke& stroke = strokes[pressed % strokes.size()];
    CO_TRY(guard.before_key(stroke.is_character));
    CO_TRY(press(tab, {.events = {stroke.press.events[held], stroke.press.events[held + 1]}}));
  }
  call.measures.set("count", pressed);
  call.envelope.facts.set("key", arguments[arguments.contains("key") ? "key" : "strokes"])
      .set("pressed", true);
  // Characters would spell out a value in the audit log.
  const bool is_named = total == 1 && !types;
  call.succeed(pressed < total ? Effect::Partial : Effect::Applied,
               "Pressed " + (is_named ? strokes.front().press.name
                                      : concat(pressed, pressed == 1 ? " key" : " keys")));
  co_return {};
}

}  // namespace

Task<Result<void>> guard_credential(Call& call, const Element& field) {
  if (call.workspace.governance.allows_credential_entry &&
      call.arguments["user_authorized_credentials"].boolean())
    co_return {};
  const Json attributes = CO_TRY(field.ask("fieldAttributes"));
  // The focus is somewhere in a frame that cannot be looked into, such as a payment provider's.
  const bool is_unseen = attributes["isFrame"].boolean();
  if (!is_unseen && !observe::asks_for_credential(
                        [&](std::string_view name) -> std::string_view { return attributes[name].string(); }))
    co_return {};
  call.envelope.facts.set("values_sent", false);
  co_return refusal("credential_handoff",
                    is_unseen ? "Skiff cannot see the focused field, which may take a credential." : "");
}

std::vector<GovernedTool> keyboard_tools() {
  constexpr unsigned typing = Settles | TakesSubject | Expects | EntersText;
  const Shape key = Shape::text(1, 16);
  return {
      declare({"browser_type_text", "Type text",
               "Type into a target or the focused field, with real events for each character.", acts},
              typing,
              {{"text", Shape::text(0, 8000).required()},
               {"focused", Shape::boolean()},
               {"clear_first", Shape::boolean()}},
              {"target | selector | focused"}, type_text),
      declare({"browser_press_key", "Press keys",
               "Press a key or a sequence of keys, on a target or where the focus is.", acts},
              typing | TakesModifiers,
              {{"key", Shape(key).about("One character, or " + join(driver::plain_key_names, ", ") + ".")},
               {"strokes", Shape::list(key, 1, 20)},
               {"repeat", Shape::integer(1, 100).or_else(1)}},
              {"key | strokes", "target | selector | "}, press_key),
  };
}

}  // namespace skiff::tools::governed
