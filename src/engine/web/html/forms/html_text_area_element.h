#pragma once

#include "engine/web/html/forms/text_control.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-textarea-element
class HTMLTextAreaElement final : public TextControl {
  SKIFF_INTERFACE(HTMLTextAreaElement);

 public:
  using TextControl::TextControl;

  static std::string_view type() { return "textarea"; }
  std::string default_value() const { return child_text(); }
  void set_default_value(std::string text) { replace_all_with_text(std::move(text)); }
  std::string value() const override {
    return dirty_value_ ? *dirty_value_ : normalize_newlines(child_text());
  }
  void set_value(std::string text) { assign_value(std::move(text)); }
  uint32_t text_length() const;

  bool can_be_validated() const override { return !has_attribute("readonly"_atom); }
  Validity check_constraints() const override;
  void reset_control() override;
  void append_entries(FormEntries& entries, std::string_view encoding) const override {
    append_text_entry(entries, value());
  }
  void children_changed(const ChildrenChange& change) override;
  void cloned(Node& copy, bool subtree) const override;

 private:
  void store_value(std::string text) override { dirty_value_ = normalize_newlines(text); }

  std::optional<std::string> dirty_value_;
};

}  // namespace skiff::web
