#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-dialog-element
class HTMLDialogElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLDialogElement);

 public:
  using HTMLElement::HTMLElement;

  const std::string& return_value() const { return return_value_; }
  void set_return_value(std::string value) { return_value_ = std::move(value); }
  Result<void> show() { return open_as(false); }
  Result<void> show_modal() { return open_as(true); }
  void close(std::optional<std::string> result);
  void request_close(std::optional<std::string> result);

  void removed(Node& old_parent) override;
  void Trace(js::Visitor* visitor) const override;

 private:
  bool is_open() const { return has_attribute("open"_atom); }
  Result<void> open_as(bool modal);

  std::string return_value_;
  js::Member<Element> focus_before_open_;
};

}  // namespace skiff::web
