#pragma once

#include "engine/web/dom/filtered_traversal.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-nodeiterator
class NodeIterator final : public FilteredTraversal {
  SKIFF_INTERFACE(NodeIterator);

 public:
  NodeIterator(Node& root, uint32_t what_to_show, js::Callback* filter);

  Node& reference_node() const { return *reference_.node; }
  bool pointer_before_reference_node() const { return reference_.is_before; }
  Result<Node*> next_node() { return traverse(true); }
  Result<Node*> previous_node() { return traverse(false); }
  // The standard has it do nothing.
  void detach() const {}

  void will_remove(const Node& node);
  void Trace(js::Visitor* visitor) const override;

 private:
  struct Pointer {
    js::Member<Node> node;
    bool is_before = true;
  };

  Result<Node*> traverse(bool forward);
  void step_aside(Pointer& pointer, const Node& removed) const;

  Pointer reference_;
  // Where the filter is being asked about; the filter may remove it.
  Pointer candidate_;
};

inline NodeIterator* create_node_iterator(Document& document, Node& root, uint32_t what_to_show,
                                          js::Callback* filter) {
  return js::make<NodeIterator>(root, what_to_show, filter);
}

}  // namespace skiff::web
