#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/dom/tree_mutation.h"

namespace skiff::web {

namespace {

std::unexpected<Error> bad_hierarchy(const char* why) { return fail(DomError::HierarchyRequest, why); }

// Template contents count as inside their template.
bool contains_including_hosts(const Node& ancestor, const Node& node) {
  if (&ancestor == &node) return true;
  if (!ancestor.has_child_nodes() && !ancestor.existing_rare_data() && !ancestor.is_html("template"_atom))
    return false;
  for (const Node* at = &node; at;) {
    if (at == &ancestor) return true;
    at = at->is_fragment() ? static_cast<const DocumentFragment*>(at)->host() : at->parent_node();
  }
  return false;
}

// A document has at most one doctype, then at most one element, and no text.
Result<void> ensure_document_order(const Node& document, const Node& node, const Node* child,
                                   bool replacing) {
  size_t new_elements = node.is_element() ? 1 : 0;
  bool has_text = node.is_text();
  if (node.is_fragment()) {
    for (const Node& each : children_of(node)) {
      new_elements += each.is_element() ? 1 : 0;
      has_text |= each.is_text();
    }
  }
  if (has_text) return bad_hierarchy("a document cannot have text children");
  if (new_elements > 1) return bad_hierarchy("a document can have only one element child");

  bool is_after = false;
  for (const Node& each : children_of(document)) {
    is_after |= &each == child;
    if (replacing && &each == child) continue;
    if (new_elements > 0 && each.is_element())
      return bad_hierarchy("a document can have only one element child");
    if (node.is_doctype() && each.is_doctype()) return bad_hierarchy("a document can have only one doctype");
    if ((new_elements > 0 && each.is_doctype() && is_after) ||
        (node.is_doctype() && each.is_element() && !is_after))
      return bad_hierarchy("the doctype must come before the document's element");
  }
  return {};
}

}  // namespace

Result<void> ensure_insertion_validity(const Node& parent, const Node& node, const Node* child,
                                       bool replacing) {
  if (!parent.is_element() && !parent.is_document() && !parent.is_fragment())
    return bad_hierarchy("this kind of node cannot have children");
  if (contains_including_hosts(node, parent)) return bad_hierarchy("the new child contains the parent");
  if (child && child->parent_node() != &parent)
    return fail(DomError::NotFound, "the reference node is not a child of this node");
  if (node.is_document() || node.node_type() == NodeType::Attribute)
    return bad_hierarchy("this kind of node cannot be a child");
  if (parent.is_document()) return ensure_document_order(parent, node, child, replacing);
  if (node.is_doctype()) return bad_hierarchy("only a document can have a doctype");
  return {};
}

}  // namespace skiff::web
