#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-base-element
class HTMLBaseElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLBaseElement);

 public:
  using HTMLElement::HTMLElement;

  std::string href() const;

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;
  void removed(Node& old_parent) override;
};

// The browsing context name for a link or form. https://html.spec.whatwg.org/#get-an-element's-target
std::string target_or_default(const Document& document, const std::string* own_target);

}  // namespace skiff::web
