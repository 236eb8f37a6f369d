#include "engine/web/html/elements/html_template_element.h"

#include "engine/web/dom/document.h"

namespace skiff::web {

DocumentFragment& HTMLTemplateElement::content() const {
  if (!content_)
    content_ = js::make<DocumentFragment>(document().template_contents_owner(),
                                          const_cast<HTMLTemplateElement*>(this));
  return *content_;
}

void HTMLTemplateElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, content_);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
