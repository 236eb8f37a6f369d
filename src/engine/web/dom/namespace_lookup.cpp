#include "engine/web/dom/attr.h"
#include "engine/web/dom/node_api.h"

namespace skiff::web {

namespace {

const Element* first_scope(const Node& node) {
  if (node.is_element()) return node.as_element();
  if (node.is_document()) return first_element_child(node);
  if (node.node_type() == NodeType::Attribute) return static_cast<const Attr&>(node).owner_element();
  return node.parent_element();
}

}  // namespace

// https://dom.spec.whatwg.org/#locate-a-namespace-prefix
std::optional<std::string> lookup_prefix(const Node& node, const std::optional<std::string>& ns) {
  if (!ns || ns->empty()) return std::nullopt;
  for (const Element* element = first_scope(node); element; element = element->parent_element()) {
    const QualifiedName& name = element->qualified_name();
    if (name.ns.view() == *ns && !name.prefix.empty()) return name.prefix.string();
    for (const Attribute& attribute : element->attribute_list())
      if (attribute.name.prefix == "xmlns"_atom && attribute.value == *ns)
        return attribute.name.local.string();
  }
  return std::nullopt;
}

// https://dom.spec.whatwg.org/#locate-a-namespace
std::optional<std::string> lookup_namespace_uri(const Node& node, const std::optional<std::string>& prefix) {
  const Atom wanted(prefix.value_or(""));
  for (const Element* element = first_scope(node); element; element = element->parent_element()) {
    if (wanted == "xml"_atom) return ns::xml().string();
    if (wanted == "xmlns"_atom) return ns::xmlns().string();
    if (!element->ns().empty() && element->qualified_name().prefix == wanted) return element->ns().string();
    if (const std::string* declared =
            element->attribute_ns(ns::xmlns(), wanted.empty() ? "xmlns"_atom : wanted))
      return declared->empty() ? std::nullopt : std::optional(*declared);
  }
  return std::nullopt;
}

bool is_default_namespace(const Node& node, const std::optional<std::string>& ns) {
  return lookup_namespace_uri(node, std::nullopt).value_or("") == ns.value_or("");
}

}  // namespace skiff::web
