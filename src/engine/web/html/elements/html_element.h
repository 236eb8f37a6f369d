#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// Script's methods are in html_element_api.h. https://html.spec.whatwg.org/#htmlelement
class HTMLElement : public Element {
  SKIFF_INTERFACE(HTMLElement);

 public:
  explicit HTMLElement(const ElementInit& init) : Element(init) { become_html_element(); }

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;
  void removed(Node& old_parent) override;
  bool has_activation_behavior() const override;
  void activate(Event& event) override;
};

}  // namespace skiff::web
