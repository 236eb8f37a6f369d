#pragma once

#include "engine/js/to_js.h"
#include "engine/web/html/forms/input_type.h"
#include "engine/web/html/forms/text_control.h"

namespace skiff::web {

class FileList;

// https://html.spec.whatwg.org/#the-input-element
class HTMLInputElement final : public TextControl {
  SKIFF_INTERFACE(HTMLInputElement);

 public:
  explicit HTMLInputElement(const ElementInit& init);

  InputType input_type() const { return type_; }
  std::string_view type() const { return keyword_of(type_); }
  void set_type(std::string keyword) { set_attribute("type"_atom, std::move(keyword)); }
  Element* list() const;
  FileList* files() const;
  void set_files(FileList* files);

  std::string value() const override;
  Result<void> set_value(std::string text);
  double value_as_number() const;
  Result<void> set_value_as_number(double number);
  js::Local value_as_date() const;
  Result<void> set_value_as_date(v8::Local<v8::Object> date);
  Result<void> step_up(double count);
  Result<void> step_down(double count) { return step_up(-count); }

  bool checked() const { return has_state(ElementState::Checked); }
  void set_checked(bool checked);
  bool indeterminate() const { return has_state(ElementState::Indeterminate); }
  void set_indeterminate(bool on) { set_state(ElementState::Indeterminate, on); }
  // This one too. https://html.spec.whatwg.org/#radio-button-group
  std::vector<HTMLInputElement*> radio_group() const;
  HTMLInputElement* checked_radio_in_group() const;

  bool has_text_selection() const override { return type_ <= InputType::Password; }
  bool is_submit_button() const override { return type_ == InputType::Submit || type_ == InputType::Image; }
  bool can_be_validated() const override;
  Validity check_constraints() const override;
  void reset_control() override;
  void append_entries(FormEntries& entries, std::string_view encoding) const override;

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;
  void cloned(Node& copy, bool subtree) const override;
  bool has_activation_behavior() const override { return type_ >= InputType::Submit; }
  void before_activation() override;
  void activation_cancelled() override;
  void activate(Event& event) override;
  void Trace(js::Visitor* visitor) const override;

 private:
  void store_value(std::string text) override { dirty_value_ = sanitize(std::move(text)); }
  std::string sanitize(std::string text) const;
  void change_type(InputType type);
  void change_checkedness(bool checked);
  bool is_value_missing() const;

  // While it is empty, the value follows the attribute.
  std::optional<std::string> dirty_value_;
  mutable js::Member<FileList> files_;
  InputType type_ = InputType::Text;
  bool is_checkedness_dirty_ = false;

  // What a cancelled click restores.
  bool was_checked_ = false;
  bool was_indeterminate_ = false;
  js::Member<HTMLInputElement> previously_checked_radio_;
};

}  // namespace skiff::web
