#include "engine/web/input/editing.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/input/rich_text/typing.h"
#include "engine/web/uievents/ui_event.h"
#include "idl/input_event_init.h"

namespace skiff::web {
namespace {

struct UserEdit final : js::Cell {
  // The value before the edits that `change` has yet to announce.
  std::optional<std::string> committed;
  std::u16string typed;
  std::string value_of_typed;
};

bool fire_input_event(Element& target, std::string_view type, const Edit& edit) {
  InputEventInit init;
  init.bubbles = init.composed = true;
  init.cancelable = type == "beforeinput";
  init.input_type = edit.type;
  if (edit.type == "insertText" || (edit.type.starts_with("insertFrom") && as_text_field(target)))
    init.data = edit.text;
  return fire_event(target, *InputEvent::create(type, init));
}

// What a deletion takes when nothing is selected.
std::optional<Reach> reach_of(std::string_view type) {
  if (!type.ends_with("ward")) return std::nullopt;
  return Reach{type.ends_with("Forward") ? Direction::Forward : Direction::Backward,
               type.contains("Word") ? Stride::Word : Stride::Character};
}

bool is_break(std::string_view type) { return type == "insertLineBreak" || type == "insertParagraph"; }

bool replace_in_field(TextControl& field, std::u16string added, std::optional<Reach> reach) {
  std::u16string text = shown_text(field);
  auto [start, end] = field.caret_span();
  end = std::min<size_t>(end, text.size());
  start = std::min(start, end);
  if (start == end && reach)
    (reach->direction == Direction::Forward ? end : start) =
        step_in_text(text, start, reach->direction, reach->stride);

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

bool change_text(Element& focused, const Edit& edit) {
  if (TextControl* field = as_text_field(focused))
    return replace_in_field(*field, is_break(edit.type) ? u"\n" : to_utf16(edit.text), reach_of(edit.type));
  if (edit.type.starts_with("delete")) return rich_text::delete_selection(focused, reach_of(edit.type));
  if (!is_break(edit.type)) return rich_text::insert_text(focused, edit.text);
  return edit.type == "insertParagraph" ? rich_text::insert_paragraph(focused)
                                        : rich_text::insert_line_break(focused);
}

}  // namespace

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

bool is_editable(const Element& element) {
  return element.is_connected() &&
         (as_text_field(element) ? is_read_write(element) : is_content_editable(element));
}

bool perform_edit(Element& focused, const Edit& edit, const std::function<bool()>& change) {
  if (!is_editable(focused) || (!edit.is_by_script && !fire_input_event(focused, "beforeinput", edit)))
    return false;
  if (!is_editable(focused) || !change()) return false;
  fire_input_event(focused, "input", edit);
  return true;
}

bool perform_edit(Element& focused, const Edit& edit) {
  return perform_edit(focused, edit, [&] { return change_text(focused, edit); });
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
