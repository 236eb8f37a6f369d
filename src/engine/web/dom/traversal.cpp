#include "engine/web/dom/traversal.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/shadow_root.h"

namespace skiff::web {

namespace {

size_t depth_of(const Node* node) {
  size_t depth = 0;
  for (; node; node = node->parent_node()) ++depth;
  return depth;
}

}  // namespace

Node& last_inclusive_descendant(Node& node) {
  Node* last = &node;
  while (last->last_child()) last = last->last_child();
  return *last;
}

Node* previous_in_tree(const Node& node, const Node* root) {
  if (&node == root) return nullptr;
  return node.previous_sibling() ? &last_inclusive_descendant(*node.previous_sibling()) : node.parent_node();
}

Node* next_including_shadows(const Node& node, const Node* root) {
  if (const NodeRareData* rare = node.existing_rare_data(); rare && rare->shadow_root)
    return rare->shadow_root;
  if (node.first_child()) return node.first_child();
  for (const Node* at = &node; at && at != root; at = at->parent_or_host()) {
    Node* next = at->is_shadow_root() ? at->parent_or_host()->first_child() : at->next_sibling();
    if (next) return next;
  }
  return nullptr;
}

bool contains_including_shadows(const Node& ancestor, const Node& node) {
  for (const Node* at = &node; at; at = at->parent_or_host())
    if (at == &ancestor) return true;
  return false;
}

bool precedes(const Node& a, const Node& b) {
  const Node* left = &a;
  const Node* right = &b;
  const size_t left_depth = depth_of(left);
  const size_t right_depth = depth_of(right);
  for (size_t depth = left_depth; depth > right_depth; --depth) left = left->parent_node();
  for (size_t depth = right_depth; depth > left_depth; --depth) right = right->parent_node();
  if (left == right) return left_depth < right_depth;
  while (left->parent_node() != right->parent_node()) {
    left = left->parent_node();
    right = right->parent_node();
  }
  // Both walk forward, so the cost is at most their distance.
  for (const Node *from_left = left, *from_right = right;;) {
    from_left = from_left->next_sibling();
    from_right = from_right->next_sibling();
    if (from_left == right || !from_right) return true;
    if (from_right == left || !from_left) return false;
  }
}

Element* find_child(const Node& parent, Atom local_name) {
  for (Element& child : child_elements_of(parent))
    if (child.is_html(local_name)) return &child;
  return nullptr;
}

Element* find_descendant(const Node& root, Atom local_name) {
  for (Element& element : descendant_elements_of(root))
    if (element.is_html(local_name)) return &element;
  return nullptr;
}

Element* find_ancestor(const Node& node, Atom local_name) {
  Element* ancestor = node.parent_element();
  while (ancestor && !ancestor->is_html(local_name)) ancestor = ancestor->parent_element();
  return ancestor;
}

Element* find_by_id(const Node& node, std::string_view id) {
  if (id.empty()) return nullptr;
  if (node.is_in_document_tree()) return node.document().get_element_by_id(id);
  Node& root = node.root();
  if (root.is_element() && root.as_element()->id() == id) return root.as_element();
  for (Element& element : descendant_elements_of(root))
    if (element.id() == id) return &element;
  return nullptr;
}

}  // namespace skiff::web
