#pragma once

#include "engine/web/dom/filtered_traversal.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-treewalker
class TreeWalker final : public FilteredTraversal {
  SKIFF_INTERFACE(TreeWalker);

 public:
  TreeWalker(Node& root, uint32_t what_to_show, js::Callback* filter)
      : FilteredTraversal(root, what_to_show, filter), current_(&root) {}

  Node& current_node() const { return *current_; }
  void set_current_node(Node& node) { current_ = &node; }
  Result<Node*> parent_node();
  Result<Node*> first_child() { return traverse_children(true); }
  Result<Node*> last_child() { return traverse_children(false); }
  Result<Node*> next_sibling() { return traverse_siblings(true); }
  Result<Node*> previous_sibling() { return traverse_siblings(false); }
  Result<Node*> previous_node();
  Result<Node*> next_node();

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<Node*> traverse_children(bool forward);
  Result<Node*> traverse_siblings(bool forward);
  Node* move_to(Node* node) { return current_ = node; }

  js::Member<Node> current_;
};

inline TreeWalker* create_tree_walker(Document& document, Node& root, uint32_t what_to_show,
                                      js::Callback* filter) {
  return js::make<TreeWalker>(root, what_to_show, filter);
}

}  // namespace skiff::web
