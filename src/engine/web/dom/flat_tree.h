#pragma once

#include "engine/web/dom/element.h"

// The tree as it is rendered: a host's children are its shadow root's, and a slot's are its assigned nodes,
// if it has any. https://drafts.csswg.org/css-scoping/#flattening
namespace skiff::web {

// Whether its shadow root is open or closed.
inline Element* slot_of(const Node& node) {
  return node.existing_rare_data() ? node.existing_rare_data()->assigned_slot.Get() : nullptr;
}

// Null for a node that the flat tree leaves out.
Node* flat_parent(const Node& node);
Node* flat_first_child(const Node& node);
Node* flat_next_sibling(const Node& node);

}  // namespace skiff::web
