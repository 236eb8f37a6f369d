#include "engine/web/dom/tree_walker.h"

#include "engine/web/dom/traversal.h"

namespace skiff::web {

namespace {

Node* edge_child(const Node& node, bool forward) { return forward ? node.first_child() : node.last_child(); }
Node* sibling(const Node& node, bool forward) {
  return forward ? node.next_sibling() : node.previous_sibling();
}

}  // namespace

Result<Node*> TreeWalker::parent_node() {
  for (Node* node = current_; node != &root();) {
    node = node->parent_node();
    if (!node) break;
    if (TRY(judge(*node)) == Verdict::Accept) return move_to(node);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-traverse-children
Result<Node*> TreeWalker::traverse_children(bool forward) {
  for (Node* node = edge_child(*current_, forward); node;) {
    const Verdict verdict = TRY(judge(*node));
    if (verdict == Verdict::Accept) return move_to(node);
    if (verdict == Verdict::Skip && node->has_child_nodes()) {
      node = edge_child(*node, forward);
      continue;
    }
    while (!sibling(*node, forward)) {
      node = node->parent_node();
      if (!node || node == &root() || node == current_) return nullptr;
    }
    node = sibling(*node, forward);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-traverse-siblings
Result<Node*> TreeWalker::traverse_siblings(bool forward) {
  for (Node* node = current_; node != &root();) {
    for (Node* next = sibling(*node, forward); next;) {
      node = next;
      const Verdict verdict = TRY(judge(*node));
      if (verdict == Verdict::Accept) return move_to(node);
      next = verdict != Verdict::Reject && node->has_child_nodes() ? edge_child(*node, forward)
                                                                   : sibling(*node, forward);
    }
    node = node->parent_node();
    if (!node || node == &root() || TRY(judge(*node)) == Verdict::Accept) break;
  }
  return nullptr;
}

Result<Node*> TreeWalker::previous_node() {
  for (Node* node = current_; node != &root();) {
    const bool can_descend = node->previous_sibling() != nullptr;
    node = can_descend ? node->previous_sibling() : node->parent_node();
    if (!node) break;
    Verdict verdict = TRY(judge(*node));
    while (can_descend && verdict != Verdict::Reject && node->last_child()) {
      node = node->last_child();
      verdict = TRY(judge(*node));
    }
    if (verdict == Verdict::Accept) return move_to(node);
  }
  return nullptr;
}

Result<Node*> TreeWalker::next_node() {
  Verdict verdict = Verdict::Skip;
  for (Node* node = current_;;) {
    node = verdict == Verdict::Reject ? next_skipping_children(*node, &root()) : next_in_tree(*node, &root());
    if (!node) return nullptr;
    verdict = TRY(judge(*node));
    if (verdict == Verdict::Accept) return move_to(node);
  }
}

void TreeWalker::Trace(js::Visitor* visitor) const {
  js::trace(visitor, current_);
  FilteredTraversal::Trace(visitor);
}

}  // namespace skiff::web
