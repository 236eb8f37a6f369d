#include "engine/web/input/key_actions.h"

#include "base/strings.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_form_element.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/forms/html_select_element.h"
#include "engine/web/input/caret.h"
#include "engine/web/input/clipboard.h"
#include "engine/web/input/commands.h"
#include "engine/web/input/editing.h"
#include "engine/web/input/light_dismiss.h"
#include "engine/web/input/modifiers.h"
#include "engine/web/input/tab_order.h"
#include "engine/web/layout/queries.h"

namespace skiff::web {
namespace {

// Chromium's steps.
constexpr float line_scroll_px = 40;
constexpr float page_scroll_share = 0.875;

bool is_button(const Element& element) {
  const auto* input = js::downcast<HTMLInputElement>(&element);
  if (!input) return element.is_html("button"_atom) || element.is_html("summary"_atom);
  return input->input_type() >= InputType::Submit && !is_checkable(input->input_type());
}

bool is_pressed_by_space(const Element& element) {
  const auto* input = js::downcast<HTMLInputElement>(&element);
  return is_button(element) || (input && is_checkable(input->input_type()));
}

void announce_choice(Element& control) {
  fire_event(control, "input"_atom, EventFlags::Bubbles | EventFlags::Composed);
  fire_event(control, "change"_atom, EventFlags::Bubbles);
}

// https://html.spec.whatwg.org/#implicit-submission
void submit_implicitly(HTMLInputElement& field) {
  commit_edit(field);
  auto* form = js::downcast<HTMLFormElement>(field.form());
  if (!form) return;
  if (Element* button = form->default_button())
    return is_disabled(*button) ? void() : simulate_click(*button, /*trusted=*/true);
  js::RootedVector<Element> controls;
  collect_form_controls(*form, controls);
  const auto blocks = [](const Element* control) {
    const auto* input = js::downcast<HTMLInputElement>(control);
    return input && is_typed_into(input->input_type());
  };
  if (std::ranges::count_if(controls, blocks) <= 1) form->submit_with_checks(nullptr);
}

void step_select(HTMLSelectElement& select, int step) {
  for (int64_t i = int64_t{select.selected_index()} + step; i >= 0 && i < select.length(); i += step) {
    if (is_disabled(*select.item(i))) continue;
    select.set_selected_index(static_cast<int32_t>(i));
    return announce_choice(select);
  }
}

void step_radio(HTMLInputElement& radio, int step) {
  std::vector<HTMLInputElement*> group = radio.radio_group();
  std::erase_if(group,
                [&radio](const HTMLInputElement* each) { return each != &radio && !is_focusable(*each); });
  HTMLInputElement& next =
      *group[(std::ranges::find(group, &radio) - group.begin() + group.size() + step) % group.size()];
  focus(next);
  simulate_click(next, /*trusted=*/true);
}

// False if the element has no use for arrow keys.
bool step_control(Element& target, std::string_view key) {
  const int step = key == "ArrowUp" || key == "ArrowLeft" ? -1 : 1;
  const bool is_vertical = key == "ArrowUp" || key == "ArrowDown";
  auto* input = js::downcast<HTMLInputElement>(&target);
  if (auto* select = js::downcast<HTMLSelectElement>(&target)) {
    step_select(*select, step);
  } else if (input && input->input_type() == InputType::Radio) {
    step_radio(*input, step);
  } else if (input && (input->input_type() == InputType::Range ||
                       (input->input_type() == InputType::Number && is_vertical && is_editable(target)))) {
    const std::string before = input->value();
    if (input->step_up(is_vertical ? -step : step) && input->value() != before) announce_choice(*input);
  } else {
    return false;
  }
  return true;
}

bool edit_with_key(Element& target, const KeyInput& input) {
  const std::string& key = input.key;
  const bool is_far = (input.modifiers & Control) != 0;
  const Direction direction =
      is_one_of(key, {"Delete", "ArrowRight", "ArrowDown", "End"}) ? Direction::Forward : Direction::Backward;
  const auto move = [&](Stride stride) { move_caret(target, {direction, stride}, input.modifiers & Shift); };
  if (key == "Backspace" || key == "Delete")
    perform_edit(target,
                 {concat(is_far ? "deleteWord" : "deleteContent", key == "Delete" ? "Forward" : "Backward")});
  else if (key == "ArrowLeft" || key == "ArrowRight")
    move(is_far ? Stride::Word : Stride::Character);
  else if (key == "ArrowUp" || key == "ArrowDown")
    move(Stride::Line);
  else if (key == "Home" || key == "End")
    move(is_far ? Stride::All : Stride::LineEdge);
  else
    return false;
  return true;
}

// With Control.
bool run_shortcut(Element& target, std::string_view key) {
  if (key == "a")
    select_all(target);
  else if (key == "c")
    copy_selection(target);
  else if (key == "x")
    cut_selection(target, /*is_by_script=*/false);
  else if (key == "v")
    paste(target);
  else if (is_one_of(key, {"b", "i", "u"}))
    run_user_command(target.document(), key == "b" ? "bold" : (key == "i" ? "italic" : "underline"));
  else
    return false;
  return true;
}

bool scroll_with_key(Element& target, std::string_view key) {
  const float page = css::viewport_of(target.document()).height * page_scroll_share;
  const auto moves =
      std::to_array<std::pair<std::string_view, layout::Point>>({{"ArrowUp", {0, -line_scroll_px}},
                                                                 {"ArrowDown", {0, line_scroll_px}},
                                                                 {"ArrowLeft", {-line_scroll_px, 0}},
                                                                 {"ArrowRight", {line_scroll_px, 0}},
                                                                 {"PageUp", {0, -page}},
                                                                 {"PageDown", {0, page}},
                                                                 {"Home", {0, -layout::max_length}},
                                                                 {"End", {0, layout::max_length}}});
  for (const auto& [name, delta] : moves)
    if (name == key) return layout::scroll_by_user(target, delta);
  return false;
}

}  // namespace

bool act_on_key_down(Element& target, const KeyInput& input) {
  if (input.key == "Tab") {
    move_focus_in_sequence(target.document(),
                           input.modifiers & Shift ? Direction::Backward : Direction::Forward);
    return true;
  }
  if (input.key == "Escape") {
    request_close_of_topmost(target.document());
    return true;
  }
  if (input.key == " " && is_pressed_by_space(target)) target.set_state(ElementState::Active, true);
  if (input.key == "Enter" && (target.is_html("a"_atom) || target.is_html("area"_atom)) &&
      target.has_attribute("href"_atom)) {
    simulate_click(target, /*trusted=*/true);
    return true;
  }
  if ((input.modifiers & Control) && run_shortcut(target, to_ascii_lower(input.key))) return true;
  if (input.key.starts_with("Arrow") && step_control(target, input.key)) return true;
  return is_editable(target) ? edit_with_key(target, input) : scroll_with_key(target, input.key);
}

void act_on_key_press(Element& target, const KeyInput& input) {
  if (input.text != "\r" && input.text != "\n") {
    if (input.text == " " && !is_editable(target) && !is_pressed_by_space(target) &&
        !target.is_html("select"_atom))
      scroll_with_key(target, input.modifiers & Shift ? "PageUp" : "PageDown");
    return void(perform_edit(target, {"insertText", input.text}));
  }
  if (is_button(target))
    simulate_click(target, /*trusted=*/true);
  else if (auto* field = js::downcast<HTMLInputElement>(&target))
    submit_implicitly(*field);
  else
    perform_edit(
        target, {as_text_field(target) || (input.modifiers & Shift) ? "insertLineBreak" : "insertParagraph"});
}

void act_on_key_up(Element& target, const KeyInput& input) {
  if (input.key != " " || !is_pressed_by_space(target) || !target.has_state(ElementState::Active)) return;
  target.set_state(ElementState::Active, false);
  simulate_click(target, /*trusted=*/true);
}

}  // namespace skiff::web
