#include "engine/web/input/editing.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/input/rich_editing.h"
#include "engine/web/uievents/ui_event.h"
#include "idl/input_event_init.h"

namespace skiff::web {
namespace {

struct UserEdit final : js::Cell {
  // The value before the edits that `change` has yet to announce.
  std::optional<std::string> committed;
  // What the user typed can differ from the value, as "1." does in a number field.
  std::u16string typed;
  std::string value_of_typed;
};

TextControl* as_text_field(const Element& element) {
  const auto* input = js::downcast<HTMLInputElement>(&element);
  const bool is_field = input ? is_textual(input->input_type()) || input->input_type() == InputType::Number
                              : element.is_html("textarea"_atom);
  return is_field ? static_cast<TextControl*>(const_cast<Element*>(&element)) : nullptr;
}

std::u16string shown_text(TextControl& field) {
  const auto* edit = field.find_supplement<UserEdit>();
  return edit && edit->value_of_typed == field.value() ? edit->typed : to_utf16(field.value());
}

bool fire_input_event(Element& target, std::string_view type, std::string_view input_type,
                      std::string_view data) {
  InputEventInit init;
  init.bubbles = init.composed = true;
  init.cancelable = type == "beforeinput";
  init.input_type = input_type;
  if (input_type == "insertText") init.data = data;
  return fire_event(target, *InputEvent::create(type, init));
}

// A surrogate pair is one step.
uint32_t step_from(std::u16string_view text, uint32_t at, Direction direction) {
  const auto is_trail = [text](int64_t index) {
    return index > 0 && std::cmp_less(index, text.size()) && (text[index] & 0xFC00U) == 0xDC00;
  };
  int64_t next = int64_t{at} + std::to_underlying(direction);
  if (is_trail(next)) next += std::to_underlying(direction);
  return std::clamp<int64_t>(next, 0, std::ssize(text));
}

// False if nothing changed.
bool replace_in_field(TextControl& field, std::u16string added, std::optional<Direction> widens) {
  std::u16string text = shown_text(field);
  auto [start, end] = field.caret_span();
  end = std::min<size_t>(end, text.size());
  start = std::min(start, end);
  if (start == end && widens == Direction::Backward) start = step_from(text, start, Direction::Backward);
  if (start == end && widens == Direction::Forward) end = step_from(text, end, Direction::Forward);

  if (field.is_html("input"_atom)) std::ranges::replace(added, u'\n', u' ');
  if (const auto* input = js::downcast<HTMLInputElement>(&field);
      input && input->input_type() == InputType::Number)
    std::erase_if(added, [](char16_t c) { return !std::u16string_view(u"0123456789+-.eE").contains(c); });
  else if (const int64_t limit = parse_html_integer(field.attribute_or_empty("maxlength"_atom)).value_or(-1);
           limit >= 0)
    added.resize(std::clamp<int64_t>(limit - (std::ssize(text) - (end - start)), 0, std::ssize(added)));
  if (start == end && added.empty()) return false;

  auto& edit = field.supplement<UserEdit>();
  if (!edit.committed) edit.committed = field.value();
  edit.typed = text.replace(start, end - start, added);
  field.set_value_by_user(from_utf16(edit.typed));
  edit.value_of_typed = field.value();
  field.set_caret_span(start + added.size(), start + added.size());
  return true;
}

void edit(Element& focused, std::string_view input_type, std::string_view text,
          std::optional<Direction> widens) {
  if (!is_editable(focused) || !fire_input_event(focused, "beforeinput", input_type, text) ||
      !is_editable(focused))
    return;
  TextControl* field = as_text_field(focused);
  if (field ? replace_in_field(*field, to_utf16(text), widens)
            : replace_in_editing_host(focused, text, widens))
    fire_input_event(focused, "input", input_type, text);
}

}  // namespace

bool is_editable(const Element& element) {
  return element.is_connected() &&
         (as_text_field(element) ? is_read_write(element) : is_content_editable(element));
}

void insert_text(Element& focused, std::string_view text) { edit(focused, "insertText", text, std::nullopt); }

void insert_line_break(Element& focused) {
  edit(focused, as_text_field(focused) ? "insertLineBreak" : "insertParagraph", "\n", std::nullopt);
}

void delete_content(Element& focused, Direction direction) {
  edit(focused, direction == Direction::Backward ? "deleteContentBackward" : "deleteContentForward", "",
       direction);
}

void place_caret(Element& focused, bool selects_all) {
  if (TextControl* field = as_text_field(focused)) {
    const auto length = static_cast<uint32_t>(shown_text(*field).size());
    field->set_caret_span(selects_all ? 0 : length, length);
  } else if (is_editable(focused)) {
    select_in_editing_host(focused, selects_all);
  }
}

void move_caret(Element& focused, Direction direction, Stride stride, bool extends) {
  TextControl* field = as_text_field(focused);
  if (!field) return;
  const std::u16string text = shown_text(*field);
  const auto [start, end] = field->caret_span();
  const bool is_forward = direction == Direction::Forward;
  uint32_t to = std::min<size_t>(is_forward ? end : start, text.size());
  if (stride == Stride::Line && is_forward)
    to = std::min(text.find(u'\n', to), text.size());
  else if (stride == Stride::Line)
    to = std::u16string_view(text).substr(0, to).rfind(u'\n') + 1;
  else if (extends || start == end)
    to = step_from(text, to, direction);
  field->set_caret_span(extends && is_forward ? start : to, extends && !is_forward ? end : to);
}

void commit_edit(Element& field) {
  auto* edit = field.find_supplement<UserEdit>();
  const std::optional<std::string> before =
      edit ? std::exchange(edit->committed, std::nullopt) : std::nullopt;
  if (!before || before == control_value(field)) return;
  field.set_state(ElementState::UserInteracted, true);
  fire_event(field, "change"_atom, EventFlags::Bubbles);
}

}  // namespace skiff::web
