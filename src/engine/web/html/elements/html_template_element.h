#pragma once

#include "engine/web/dom/document_fragment.h"
#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-template-element
class HTMLTemplateElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLTemplateElement);

 public:
  using HTMLElement::HTMLElement;

  DocumentFragment& content() const;
  // The parser fills a declarative shadow root through its template.
  void set_content(DocumentFragment& content) { content_ = &content; }
  DocumentFragment* existing_content() const { return content_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  mutable js::Member<DocumentFragment> content_;
};

}  // namespace skiff::web
