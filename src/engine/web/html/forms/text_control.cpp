#include "engine/web/html/forms/text_control.h"

#include "base/unicode.h"
#include "engine/web/css/selectors/language.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web {

void TextControl::assign_value(std::string text) {
  const std::string before = value();
  store_value(std::move(text));
  if (const std::string after = value(); after != before) {
    start_ = end_ = utf16_length(after);
    is_backward_ = false;
  }
  did_change_value();
}

void TextControl::set_value_by_user(std::string text) {
  assign_value(std::move(text));
  was_edited_by_user_ = true;
}

void TextControl::did_change_value() {
  if (end_ > 0) end_ = std::min<uint32_t>(end_, utf16_length(value()));
  start_ = std::min(start_, end_);
  was_edited_by_user_ = false;
  notify_state_changed();
}

void TextControl::append_text_entry(FormEntries& entries, std::string text) const {
  append_named_entry(entries, std::move(text));
  const std::string_view direction_name = attribute_or_empty("dirname"_atom);
  if (!name().empty() && !direction_name.empty())
    entries.push_back({std::string(direction_name), css::is_right_to_left(*this) ? "rtl" : "ltr"});
}

bool TextControl::is_mutable() const { return !has_attribute("readonly"_atom) && !is_disabled(*this); }

void TextControl::check_length(Validity& validity) const {
  const auto length = static_cast<int64_t>(was_edited_by_user_ ? utf16_length(value()) : 0);
  if (length == 0) return;
  const int64_t longest = parse_html_integer(attribute_or_empty("maxlength"_atom)).value_or(-1);
  validity.set(Invalid::TooLong, longest >= 0 && length > longest);
  validity.set(Invalid::TooShort,
               length < parse_html_integer(attribute_or_empty("minlength"_atom)).value_or(0));
}

Result<void> TextControl::require_selection() const {
  if (!has_text_selection()) return fail(DomError::InvalidState, "this type of input has no text selection");
  return {};
}

// https://html.spec.whatwg.org/#set-the-selection-range
void TextControl::change_selection(uint32_t start, uint32_t end, bool backward) {
  end = std::min<uint32_t>(end, utf16_length(value()));
  start = std::min(start, end);
  if (start == start_ && end == end_ && backward == is_backward_) return;
  start_ = start;
  end_ = end;
  is_backward_ = backward;
  queue_element_task(*this, [this] { fire_event(*this, "select"_atom, EventFlags::Bubbles); });
}

void TextControl::select() {
  change_selection(0, UINT32_MAX, false);
  // Not in the standard, but Chromium does it and pages rely on it.
  focus(*this);
}

Result<void> TextControl::set_selection_start(std::optional<uint32_t> start) {
  TRY(require_selection());
  change_selection(start.value_or(0), std::max(start.value_or(0), end_), is_backward_);
  return {};
}

Result<void> TextControl::set_selection_end(std::optional<uint32_t> end) {
  TRY(require_selection());
  change_selection(start_, end.value_or(0), is_backward_);
  return {};
}

Result<void> TextControl::set_selection_range(uint32_t start, uint32_t end,
                                              const std::optional<std::string>& direction) {
  TRY(require_selection());
  change_selection(start, end, direction == "backward");
  return {};
}

Result<void> TextControl::set_range_text(std::string_view text, uint32_t start, uint32_t end,
                                         std::string_view mode) {
  TRY(require_selection());
  if (start > end) return fail(DomError::IndexSize, "the start is past the end");
  const std::string old = value();
  end = std::min<uint32_t>(end, utf16_length(old));
  start = std::min(start, end);
  std::string replaced = utf16_substring(old, 0, start);
  append_text(replaced, text);
  append_text(replaced, utf16_substring(old, end));
  store_value(std::move(replaced));

  const uint32_t new_end = start + utf16_length(text);
  const auto follow = [&](uint32_t offset, uint32_t if_replaced) {
    if (offset > end) return offset - end + new_end;
    return offset > start ? if_replaced : offset;
  };
  if (mode == "preserve")
    change_selection(follow(start_, start), follow(end_, new_end), false);
  else
    change_selection(mode == "end" ? new_end : start, mode == "start" ? start : new_end, false);
  did_change_value();
  return {};
}

}  // namespace skiff::web
