#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-label-element
class HTMLLabelElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLLabelElement);

 public:
  using HTMLElement::HTMLElement;

  Element* control() const;
  Element* form() const;

  bool has_activation_behavior() const override { return true; }
  void activate(Event& event) override;
};

}  // namespace skiff::web
