#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::js {
class Promise;
}

namespace skiff::web {

// https://html.spec.whatwg.org/#the-img-element
class HTMLImageElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLImageElement);

 public:
  using HTMLElement::HTMLElement;
  static Element* create_image(std::optional<uint32_t> width, std::optional<uint32_t> height);

  double width();
  double height();
  uint32_t natural_width();
  uint32_t natural_height();
  bool complete();
  const std::string& current_src();
  js::Promise* decode();

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;
  void adopted(Document& old_document) override;
  void listener_added(Atom type) override;
};

}  // namespace skiff::web
