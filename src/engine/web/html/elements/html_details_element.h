#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-details-element
class HTMLDetailsElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLDetailsElement);

 public:
  using HTMLElement::HTMLElement;

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;

 private:
  // Another open one of the same name, while this one is open.
  Element* open_rival() const;
};

}  // namespace skiff::web
