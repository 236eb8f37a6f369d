#pragma once

#include "engine/web/dom/element.h"

// Walks over the tree, without recursion. A walk never leaves `root`, and no script may run during one.
namespace skiff::web {

inline Node* next_skipping_children(const Node& node, const Node* root = nullptr) {
  for (const Node* at = &node; at && at != root; at = at->parent_node())
    if (at->next_sibling()) return at->next_sibling();
  return nullptr;
}

inline Node* next_in_tree(const Node& node, const Node* root = nullptr) {
  return node.first_child() ? node.first_child() : next_skipping_children(node, root);
}

Node* previous_in_tree(const Node& node, const Node* root = nullptr);
Node& last_inclusive_descendant(Node& node);
// A host's shadow root comes before its children.
Node* next_including_shadows(const Node& node, const Node* root = nullptr);
bool contains_including_shadows(const Node& ancestor, const Node& node);
// Whether `a` comes first. They must have one root.
bool precedes(const Node& a, const Node& b);

inline Element* next_element_in_tree(const Node& node, const Node* root = nullptr) {
  Node* next = next_in_tree(node, root);
  while (next && !next->is_element()) next = next_in_tree(*next, root);
  return static_cast<Element*>(next);
}

inline Element* element_at_or_after(Node* node) {
  while (node && !node->is_element()) node = node->next_sibling();
  return static_cast<Element*>(node);
}
inline Element* element_at_or_before(Node* node) {
  while (node && !node->is_element()) node = node->previous_sibling();
  return static_cast<Element*>(node);
}
inline Element* first_element_child(const Node& node) { return element_at_or_after(node.first_child()); }
inline Element* last_element_child(const Node& node) { return element_at_or_before(node.last_child()); }
inline Element* next_element_sibling(const Node& node) { return element_at_or_after(node.next_sibling()); }
inline Element* previous_element_sibling(const Node& node) {
  return element_at_or_before(node.previous_sibling());
}

// The first HTML element of that name.
Element* find_child(const Node& parent, Atom local_name);
Element* find_descendant(const Node& root, Atom local_name);
Element* find_ancestor(const Node& node, Atom local_name);
// In the tree that `node` is in.
Element* find_by_id(const Node& node, std::string_view id);

// A range for `for (Node& child : children_of(parent))`; it is its own iterator.
template <class T, auto step>
struct Walk {
  T* at;
  const Node* root;

  Walk begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  bool operator!=(std::nullptr_t) const { return at != nullptr; }
  T& operator*() const { return *at; }
  void operator++() { at = step(*at, root); }
};

inline Node* step_to_sibling(const Node& node, const Node*) { return node.next_sibling(); }
inline Element* step_to_element_sibling(const Node& node, const Node*) { return next_element_sibling(node); }

inline auto children_of(const Node& parent) { return Walk<Node, step_to_sibling>{parent.first_child()}; }
inline auto child_elements_of(const Node& parent) {
  return Walk<Element, step_to_element_sibling>{first_element_child(parent)};
}
inline auto descendants_of(const Node& root) { return Walk<Node, next_in_tree>{root.first_child(), &root}; }
inline auto descendant_elements_of(const Node& root) {
  return Walk<Element, next_element_in_tree>{next_element_in_tree(root, &root), &root};
}
// The root comes first.
inline auto subtree_with_shadows(Node& root) { return Walk<Node, next_including_shadows>{&root, &root}; }

}  // namespace skiff::web
