#pragma once

#include "engine/web/html/forms/form_control.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-button-element
class HTMLButtonElement final : public FormControl {
  SKIFF_INTERFACE(HTMLButtonElement);

 public:
  using FormControl::FormControl;

  std::string_view type() const;

  bool is_submit_button() const override { return type() == "submit"; }
  bool can_be_validated() const override { return is_submit_button(); }
  void append_entries(FormEntries& entries, std::string_view encoding) const override;
  bool has_activation_behavior() const override { return true; }
  void activate(Event& event) override;
};

}  // namespace skiff::web
