#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/tree_mutation.h"

namespace skiff::web {

namespace {

Node* to_node(const std::variant<Node*, std::string>& item, Document& document) {
  const auto* text = std::get_if<std::string>(&item);
  return text ? js::make<Text>(document, *text) : std::get<Node*>(item);
}

// https://dom.spec.whatwg.org/#convert-nodes-into-a-node
Result<Node*> to_one_node(const NodesOrText& nodes, Document& document) {
  if (nodes.size() == 1) return to_node(nodes.front(), document);
  auto* fragment = js::make<DocumentFragment>(document);
  for (const auto& item : nodes) TRY(fragment->append_child(*to_node(item, document)));
  return fragment;
}

Node* nearest_sibling_outside(const Node& child, const NodesOrText& nodes, Node* (Node::*step)() const) {
  Node* sibling = (child.*step)();
  while (sibling && std::ranges::contains(nodes, NodesOrText::value_type(sibling)))
    sibling = (sibling->*step)();
  return sibling;
}

const Node& outermost_root(const Node& node) {
  const Node* root = &node;
  while (root->parent_or_host()) root = root->parent_or_host();
  return *root;
}

}  // namespace

uint32_t child_element_count(const Node& parent) {
  uint32_t count = 0;
  for (const Node& child : children_of(parent)) count += child.is_element() ? 1 : 0;
  return count;
}

Result<void> prepend(Node& parent, const NodesOrText& nodes) {
  Node* node = TRY(to_one_node(nodes, parent.document()));
  TRY(parent.insert_before(*node, parent.first_child()));
  return {};
}

Result<void> append(Node& parent, const NodesOrText& nodes) {
  Node* node = TRY(to_one_node(nodes, parent.document()));
  TRY(parent.append_child(*node));
  return {};
}

Result<void> replace_children(Node& parent, const NodesOrText& nodes) {
  Node* node = TRY(to_one_node(nodes, parent.document()));
  TRY(ensure_insertion_validity(parent, *node, nullptr));
  parent.replace_all(node);
  return {};
}

// https://dom.spec.whatwg.org/#move
Result<void> move_before(Node& parent, Node& node, Node* child) {
  if (child == &node) child = node.next_sibling();
  if (&outermost_root(parent) != &outermost_root(node))
    return fail(DomError::HierarchyRequest, "a node can only be moved within its own tree");
  TRY(ensure_insertion_validity(parent, node, child));
  if (!node.is_element() && !node.is_character_data())
    return fail(DomError::HierarchyRequest, "only elements and character data can be moved");
  TreeMutation::move(node, parent, child);
  return {};
}

Result<void> before(Node& child, const NodesOrText& nodes) {
  Node* parent = child.parent_node();
  if (!parent) return {};
  const Node* previous = nearest_sibling_outside(child, nodes, &Node::previous_sibling);
  Node* node = TRY(to_one_node(nodes, child.document()));
  TRY(parent->insert_before(*node, previous ? previous->next_sibling() : parent->first_child()));
  return {};
}

Result<void> after(Node& child, const NodesOrText& nodes) {
  Node* parent = child.parent_node();
  if (!parent) return {};
  Node* next = nearest_sibling_outside(child, nodes, &Node::next_sibling);
  Node* node = TRY(to_one_node(nodes, child.document()));
  TRY(parent->insert_before(*node, next));
  return {};
}

Result<void> replace_with(Node& child, const NodesOrText& nodes) {
  Node* parent = child.parent_node();
  if (!parent) return {};
  Node* next = nearest_sibling_outside(child, nodes, &Node::next_sibling);
  Node* node = TRY(to_one_node(nodes, child.document()));
  TRY(child.parent_node() == parent ? parent->replace_child(*node, child)
                                    : parent->insert_before(*node, next));
  return {};
}

}  // namespace skiff::web
