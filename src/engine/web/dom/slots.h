#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

class HTMLSlotElement;

inline bool is_slottable(const Node& node) { return node.is_element() || node.is_text(); }

// https://dom.spec.whatwg.org/#assign-slotables-for-a-tree
void assign_slots(ShadowRoot& root);
// Call it when `slot` may have entered or left the tree.
void update_slot_list(ShadowRoot& root, HTMLSlotElement& slot);
void update_slots_after_insertion(Node& node);
void update_slots_after_removal(Node& node, Node& old_parent);

}  // namespace skiff::web
