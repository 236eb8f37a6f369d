#include "engine/web/dom/document_api.h"

#include "base/strings.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/comment.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/name_validation.h"
#include "engine/web/dom/named_node_map.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/tree_mutation.h"
#include "idl/element_creation_options.h"
#include "idl/import_node_options.h"

namespace skiff::web {

namespace {

Result<Element*> create_for_script(Document& document, const QualifiedName& name,
                                   const CreationOptions& options) {
  const auto* given = std::get_if<ElementCreationOptions>(&options);
  if (!given) return create_element(document, name, CreatedBy::Script);
  if (given->is && given->custom_element_registry)
    return fail(DomError::NotSupported, "the options is and customElementRegistry exclude each other");
  const RegistryChoice registry = TRY(requested_registry(document, given->custom_element_registry));
  return create_element(document, name, CreatedBy::Script, Atom(given->is.value_or("")), registry);
}

Atom folded_name(const Document& document, std::string_view name) {
  return document.is_html() ? Atom(to_ascii_lower(name)) : Atom(name);
}

}  // namespace

Result<Element*> create_element(Document& document, std::string_view local_name,
                                const CreationOptions& options) {
  TRY(validate_local_name(local_name, NameContext::Element));
  const Atom ns =
      document.is_html() || document.content_type() == "application/xhtml+xml" ? ns::html() : Atom();
  return create_for_script(document, {folded_name(document, local_name), ns}, options);
}

Result<Element*> create_element_ns(Document& document, const std::optional<std::string>& ns,
                                   std::string_view name, const CreationOptions& options) {
  const QualifiedName qualified = TRY(validate_and_extract(ns, name, NameContext::Element));
  return create_for_script(document, qualified, options);
}

Node* create_document_fragment(Document& document) { return js::make<DocumentFragment>(document); }
Node* create_text_node(Document& document, std::string data) {
  return js::make<Text>(document, std::move(data));
}
Node* create_comment(Document& document, std::string data) {
  return js::make<Comment>(document, std::move(data));
}

Result<Node*> create_cdata_section(Document& document, std::string data) {
  if (document.is_html()) return fail(DomError::NotSupported, "an HTML document has no CDATA sections");
  if (data.contains("]]>")) return fail(DomError::InvalidCharacter, "a CDATA section cannot contain ']]>'");
  return js::make<CDATASection>(document, std::move(data));
}

Result<Node*> create_processing_instruction(Document& document, std::string target, std::string data) {
  if (!is_xml_name(target))
    return fail(DomError::InvalidCharacter, concat("'", target, "' is not a valid target"));
  if (data.contains("?>"))
    return fail(DomError::InvalidCharacter, "a processing instruction cannot contain '?>'");
  return js::make<ProcessingInstruction>(document, std::move(target), std::move(data));
}

Result<Node*> create_attribute(Document& document, std::string_view local_name) {
  TRY(validate_local_name(local_name, NameContext::Attribute));
  return js::make<Attr>(document, QualifiedName{folded_name(document, local_name)}, "");
}

Result<Node*> create_attribute_ns(Document& document, const std::optional<std::string>& ns,
                                  std::string_view name) {
  const QualifiedName qualified = TRY(validate_and_extract(ns, name, NameContext::Attribute));
  return js::make<Attr>(document, qualified, "");
}

Result<Node*> import_node(Document& document, const Node& node,
                          const std::variant<bool, ImportNodeOptions>& options) {
  if (node.is_document() || node.is_shadow_root())
    return fail(DomError::NotSupported, "a document or a shadow root cannot be imported");
  const auto* dictionary = std::get_if<ImportNodeOptions>(&options);
  const RegistryChoice registry =
      TRY(requested_registry(document, dictionary ? dictionary->custom_element_registry : nullptr));
  return clone_with_registry(node, document, dictionary ? !dictionary->self_only : std::get<bool>(options),
                             resolve_registry(document, registry));
}

Result<Node*> adopt_node(Document& document, Node& node) {
  if (node.is_document()) return fail(DomError::NotSupported, "a document cannot be adopted");
  if (node.is_shadow_root()) return fail(DomError::HierarchyRequest, "a shadow root cannot be adopted");
  if (auto* attribute = js::downcast<Attr>(&node); attribute && attribute->owner_element())
    TRY(attribute->owner_element()->supplement<NamedNodeMap>().remove_node(attribute));
  adopt(node, document);
  return &node;
}

}  // namespace skiff::web
