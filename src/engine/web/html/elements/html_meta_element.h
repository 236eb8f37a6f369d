#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-meta-element
class HTMLMetaElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLMetaElement);

 public:
  using HTMLElement::HTMLElement;

  void post_connection() override;
};

}  // namespace skiff::web
