#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity, or the checks for replacing
// `child` when `replacing` is set.
Result<void> ensure_insertion_validity(const Node& parent, const Node& node, const Node* child,
                                       bool replacing = false);

// https://dom.spec.whatwg.org/#concept-node-adopt
void adopt(Node& node, Document& document);

// The only code that writes a node's links. https://dom.spec.whatwg.org/#mutation-algorithms
class TreeMutation {
 public:
  // `record` says whether mutation observers hear of it.
  static void insert(Node& parent, std::span<Node* const> nodes, Node* before, bool record, bool by_parser);
  static void remove(Node& node, bool record);
  // Within one shadow-including tree, keeping frames, focus and other state.
  static void move(Node& node, Node& parent, Node* before);
  static void move_to_document(Node& root, Document& document);

 private:
  static void link(Node& parent, Node& node, Node* before);
  static void unlink(Node& node);
  static void enter_tree(Node& root, Node& parent, js::RootedVector<Element>& connected);
  static void leave_tree(Node& root, Node& old_parent);
};

}  // namespace skiff::web
