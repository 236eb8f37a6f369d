#include "engine/web/dom/node_iterator.h"

#include "engine/web/dom/live_ranges.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

NodeIterator::NodeIterator(Node& root, uint32_t what_to_show, js::Callback* filter)
    : FilteredTraversal(root, what_to_show, filter), reference_{&root}, candidate_{&root} {
  LiveRanges::get().add(*this);
}

// https://dom.spec.whatwg.org/#concept-nodeiterator-traverse
Result<Node*> NodeIterator::traverse(bool forward) {
  candidate_ = reference_;
  for (;;) {
    Node* node = candidate_.node;
    if (candidate_.is_before != forward)
      node = forward ? next_in_tree(*node, &root()) : previous_in_tree(*node, &root());
    if (!node) return nullptr;
    candidate_ = {node, !forward};
    if (TRY(judge(*node)) != Verdict::Accept) continue;
    reference_ = candidate_;
    return node;
  }
}

// https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
void NodeIterator::step_aside(Pointer& pointer, const Node& removed) const {
  if (!removed.contains(pointer.node) || removed.contains(&root())) return;
  Node* next = pointer.is_before ? next_skipping_children(removed, &root()) : nullptr;
  pointer = next ? Pointer{next, true} : Pointer{previous_in_tree(removed), false};
}

void NodeIterator::will_remove(const Node& node) {
  step_aside(reference_, node);
  step_aside(candidate_, node);
}

void NodeIterator::Trace(js::Visitor* visitor) const {
  js::trace(visitor, reference_.node, candidate_.node);
  FilteredTraversal::Trace(visitor);
}

}  // namespace skiff::web
