#pragma once

#include <variant>

#include "engine/web/dom/document.h"

namespace skiff::web {

struct ElementCreationOptions;
struct ImportNodeOptions;

// Document's members that only script needs.
inline const std::string& document_uri(const Document& document) { return document.url().href(); }
inline const std::string& url(const Document& document) { return document_uri(document); }
inline std::string_view compat_mode(const Document& document) {
  return document.in_quirks_mode() ? "BackCompat" : "CSS1Compat";
}
inline const std::string& character_set(const Document& document) { return document.encoding(); }
inline const std::string& charset(const Document& document) { return document.encoding(); }
inline const std::string& input_encoding(const Document& document) { return document.encoding(); }

using CreationOptions = std::variant<std::string, ElementCreationOptions>;
Result<Element*> create_element(Document& document, std::string_view local_name,
                                const CreationOptions& options);
Result<Element*> create_element_ns(Document& document, const std::optional<std::string>& ns,
                                   std::string_view name, const CreationOptions& options);
Node* create_document_fragment(Document& document);
Node* create_text_node(Document& document, std::string data);
Result<Node*> create_cdata_section(Document& document, std::string data);
Node* create_comment(Document& document, std::string data);
Result<Node*> create_processing_instruction(Document& document, std::string target, std::string data);
Result<Node*> create_attribute(Document& document, std::string_view local_name);
Result<Node*> create_attribute_ns(Document& document, const std::optional<std::string>& ns,
                                  std::string_view name);
Result<Node*> import_node(Document& document, const Node& node,
                          const std::variant<bool, ImportNodeOptions>& options);
Result<Node*> adopt_node(Document& document, Node& node);

}  // namespace skiff::web
