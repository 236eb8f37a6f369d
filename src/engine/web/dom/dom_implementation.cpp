#include "engine/web/dom/dom_implementation.h"

#include "engine/web/dom/document_type.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/name_validation.h"
#include "engine/web/dom/text.h"

namespace skiff::web {

namespace {

Element& append_html_element(Node& parent, Atom local_name) {
  Element* element = create_html_element(parent.document(), local_name);
  parent.insert_node(*element);
  return *element;
}

}  // namespace

Result<Node*> DOMImplementation::create_document_type(std::string name, std::string public_id,
                                                      std::string system_id) const {
  if (!is_valid_doctype_name(name)) return fail(DomError::InvalidCharacter, "not a valid doctype name");
  return js::make<DocumentType>(*document_, std::move(name), std::move(public_id), std::move(system_id));
}

Result<Document*> DOMImplementation::create_document(const std::optional<std::string>& ns,
                                                     std::string_view name, DocumentType* doctype) const {
  auto* document = js::make<XMLDocument>(document_->global_scope());
  document->set_origin(document_->origin());
  if (ns == ns::html().view()) document->set_content_type("application/xhtml+xml");
  if (ns == ns::svg().view()) document->set_content_type("image/svg+xml");

  Element* element = nullptr;
  if (!name.empty()) {
    const QualifiedName qualified = TRY(validate_and_extract(ns, name, NameContext::Element));
    element = create_element(*document, qualified, CreatedBy::Script);
  }
  if (doctype) document->insert_node(*doctype);
  if (element) document->insert_node(*element);
  return document;
}

Document* DOMImplementation::create_html_document(std::optional<std::string> title) const {
  auto* document = js::make<Document>(document_->global_scope(), Document::Kind::Html);
  document->set_origin(document_->origin());
  document->insert_node(*js::make<DocumentType>(*document, "html", "", ""));
  Element& html = append_html_element(*document, "html"_atom);
  Element& head = append_html_element(html, "head"_atom);
  if (title)
    append_html_element(head, "title"_atom).insert_node(*js::make<Text>(*document, std::move(*title)));
  append_html_element(html, "body"_atom);
  return document;
}

void DOMImplementation::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
