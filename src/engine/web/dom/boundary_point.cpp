#include "engine/web/dom/boundary_point.h"

#include "engine/web/dom/character_data.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

uint32_t node_length(const Node& node) {
  if (node.is_character_data()) return static_cast<const CharacterData&>(node).length();
  if (const NodeRareData* rare = node.existing_rare_data()) return rare->child_count;
  return node.last_child() ? node.last_child()->index() + 1 : 0;
}

Node* child_at(const Node& parent, uint32_t index) {
  Node* child = parent.first_child();
  for (; child && index > 0; --index) child = child->next_sibling();
  return child;
}

Result<BoundaryPoint> BoundaryPoint::checked(Node& node, uint32_t offset) {
  if (node.is_doctype()) return fail(DomError::InvalidNodeType, "a range cannot reach into a doctype");
  if (offset > node_length(node)) return fail(DomError::IndexSize, "the offset is past the end of the node");
  return BoundaryPoint{&node, offset};
}

Result<BoundaryPoint> BoundaryPoint::before(const Node& node) {
  if (!node.parent_node()) return fail(DomError::InvalidNodeType, "the node has no parent");
  return BoundaryPoint{node.parent_node(), node.index()};
}

Result<BoundaryPoint> BoundaryPoint::after(const Node& node) {
  BoundaryPoint point = TRY(before(node));
  ++point.offset;
  return point;
}

// https://dom.spec.whatwg.org/#concept-range-bp-position
int16_t BoundaryPoint::compare(const BoundaryPoint& other) const {
  if (*this == other) return 0;
  if (node == other.node) return offset < other.offset ? -1 : 1;
  const bool is_first = precedes(*node, *other.node);
  const BoundaryPoint& first = is_first ? *this : other;
  const Node* child = is_first ? other.node : node;
  while (child && child->parent_node() != first.node) child = child->parent_node();
  const bool is_reversed = child && child->index() < first.offset;
  return is_first != is_reversed ? -1 : 1;
}

}  // namespace skiff::web
