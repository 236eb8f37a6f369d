#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-nodelist
class NodeList : public js::Wrappable {
  SKIFF_INTERFACE(NodeList);

 public:
  virtual uint32_t length() const = 0;
  virtual Node* item(uint32_t index) const = 0;
};

class StaticNodeList final : public NodeList {
 public:
  StaticNodeList() = default;
  // Takes any range of pointers to nodes.
  template <class Range>
  explicit StaticNodeList(const Range& nodes) : nodes_(nodes.begin(), nodes.end()) {}

  void append(Node& node) { nodes_.emplace_back(&node); }
  uint32_t length() const override { return nodes_.size(); }
  Node* item(uint32_t index) const override { return index < nodes_.size() ? nodes_[index].Get() : nullptr; }

  void Trace(js::Visitor* visitor) const override;

 private:
  std::vector<js::Member<Node>> nodes_;
};

NodeList& child_nodes(Node& node);

}  // namespace skiff::web
