#pragma once

#include "engine/web/html/forms/form_control.h"

namespace skiff::web {

// What <input> and <textarea> share. Offsets count UTF-16 units.
// https://html.spec.whatwg.org/#textFieldSelection
class TextControl : public FormControl {
 public:
  using FormControl::FormControl;

  virtual std::string value() const = 0;
  virtual bool has_text_selection() const { return true; }
  // As typing does, less the events: from then on the length limits apply.
  void set_value_by_user(std::string text);

  // The selection as the user has it, also in the types that hide it from script.
  std::pair<uint32_t, uint32_t> caret_span() const { return {start_, end_}; }
  void set_caret_span(uint32_t start, uint32_t end) {
    start_ = start;
    end_ = end;
  }

  void select();
  std::optional<uint32_t> selection_start() const { return if_selectable(start_); }
  std::optional<uint32_t> selection_end() const { return if_selectable(end_); }
  std::optional<std::string_view> selection_direction() const {
    return if_selectable<std::string_view>(is_backward_ ? "backward" : "forward");
  }
  Result<void> set_selection_start(std::optional<uint32_t> start);
  Result<void> set_selection_end(std::optional<uint32_t> end);
  Result<void> set_selection_direction(const std::optional<std::string>& direction) {
    return set_selection_range(start_, end_, direction);
  }
  Result<void> set_selection_range(uint32_t start, uint32_t end, const std::optional<std::string>& direction);
  Result<void> set_range_text(std::string_view text) {
    return set_range_text(text, start_, end_, "preserve");
  }
  Result<void> set_range_text(std::string_view text, uint32_t start, uint32_t end, std::string_view mode);

 protected:
  // Makes the value dirty.
  virtual void store_value(std::string text) = 0;
  // As script does: a changed value puts the caret at its end.
  void assign_value(std::string text);
  // For a value that changed in any other way.
  void did_change_value();
  void check_length(Validity& validity) const;
  // With its direction, if `dirname` asks for that.
  void append_text_entry(FormEntries& entries, std::string text) const;
  void reset_selection() { start_ = end_ = 0; }
  bool is_mutable() const;

 private:
  template <class T>
  std::optional<T> if_selectable(T value) const {
    return has_text_selection() ? std::optional(value) : std::nullopt;
  }
  Result<void> require_selection() const;
  void change_selection(uint32_t start, uint32_t end, bool backward);

  uint32_t start_ = 0;
  uint32_t end_ = 0;
  bool is_backward_ = false;
  bool was_edited_by_user_ = false;
};

}  // namespace skiff::web
