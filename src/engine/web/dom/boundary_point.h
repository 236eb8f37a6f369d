#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#concept-node-length
uint32_t node_length(const Node& node);
Node* child_at(const Node& parent, uint32_t index);

// https://dom.spec.whatwg.org/#concept-range-bp
struct BoundaryPoint {
  js::Member<Node> node;
  uint32_t offset = 0;

  // Fails for a doctype, or an offset past the node's end.
  static Result<BoundaryPoint> checked(Node& node, uint32_t offset);
  // The points just outside a node, which must have a parent.
  static Result<BoundaryPoint> before(const Node& node);
  static Result<BoundaryPoint> after(const Node& node);

  // -1 if this one comes first, 1 if `other` does. They must have one root.
  int16_t compare(const BoundaryPoint& other) const;
  bool has_same_root(const Node& other) const { return &node->root() == &other.root(); }
  bool operator==(const BoundaryPoint&) const = default;
  void Trace(js::Visitor* visitor) const { js::trace(visitor, node); }
};

}  // namespace skiff::web
