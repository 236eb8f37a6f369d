#pragma once

#include "engine/web/dom/document.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-domimplementation
class DOMImplementation final : public js::Wrappable {
  SKIFF_INTERFACE(DOMImplementation);

 public:
  explicit DOMImplementation(Document& document) : document_(&document) {}

  Result<Node*> create_document_type(std::string name, std::string public_id, std::string system_id) const;
  Result<Document*> create_document(const std::optional<std::string>& ns, std::string_view name,
                                    DocumentType* doctype) const;
  Document* create_html_document(std::optional<std::string> title) const;
  // The standard fixes the answer.
  static bool has_feature() { return true; }

  js::Realm* home_realm() const override { return document_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Document> document_;
};

inline DOMImplementation& implementation(Document& document) {
  return document.supplement<DOMImplementation>();
}

}  // namespace skiff::web
