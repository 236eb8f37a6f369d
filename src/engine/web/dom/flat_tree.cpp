#include "engine/web/dom/flat_tree.h"

#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/elements/html_slot_element.h"

namespace skiff::web {

namespace {

Node* first_assigned_node(const Node& node) {
  if (!node.is_html("slot"_atom)) return nullptr;
  const auto& assigned = static_cast<const HTMLSlotElement&>(node).assigned;
  return assigned.empty() ? nullptr : assigned.front().Get();
}

}  // namespace

Node* flat_parent(const Node& node) {
  if (Element* slot = slot_of(node)) return slot;
  Node* parent = node.parent_node();
  if (!parent || !parent->is_element())
    return parent && parent->is_shadow_root() ? parent->parent_or_host() : parent;
  return parent->as_element()->attached_shadow_root() || first_assigned_node(*parent) ? nullptr : parent;
}

Node* flat_first_child(const Node& node) {
  if (const ShadowRoot* root = node.is_element() ? node.as_element()->attached_shadow_root() : nullptr)
    return root->first_child();
  Node* assigned = first_assigned_node(node);
  return assigned ? assigned : node.first_child();
}

Node* flat_next_sibling(const Node& node) {
  const auto* slot = static_cast<const HTMLSlotElement*>(slot_of(node));
  if (!slot) return node.next_sibling();
  if (slot->assigned.back() == &node) return nullptr;
  if (node.parent_element()->attached_shadow_root()->options().manual_slots)
    return *(std::ranges::find(slot->assigned, &node, &js::Member<Node>::Get) + 1);
  Node* next = node.next_sibling();
  while (next && slot_of(*next) != slot) next = next->next_sibling();
  return next;
}

}  // namespace skiff::web
