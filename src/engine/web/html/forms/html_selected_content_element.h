#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

class HTMLSelectElement;

// Shows a copy of its select's chosen option. https://html.spec.whatwg.org/#the-selectedcontent-element
class HTMLSelectedContentElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLSelectedContentElement);

 public:
  using HTMLElement::HTMLElement;

  void post_connection() override;
};

// Runs script, so it must not be called from a tree hook.
void update_selected_content(HTMLSelectElement& select);

}  // namespace skiff::web
