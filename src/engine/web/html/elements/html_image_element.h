#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-img-element
class HTMLImageElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLImageElement);

 public:
  using HTMLElement::HTMLElement;
  static Element* create_image(std::optional<uint32_t> width, std::optional<uint32_t> height);

  double width() const;
  double height() const;
};

}  // namespace skiff::web
