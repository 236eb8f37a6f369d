#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-link-element
class HTMLLinkElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLLinkElement);

 public:
  using HTMLElement::HTMLElement;
};

}  // namespace skiff::web
