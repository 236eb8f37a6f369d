#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

class DocumentFragment : public Node {
  SKIFF_INTERFACE(DocumentFragment);

 public:
  explicit DocumentFragment(Document& document, Element* host = nullptr)
      : Node(&document, NodeType::DocumentFragment), host_(host) {}
  static DocumentFragment* create();

  // The shadow host, or the template whose content this is.
  Element* host() const { return host_; }
  Element* get_element_by_id(std::string_view id) const;

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Element> host_;
};

}  // namespace skiff::web
