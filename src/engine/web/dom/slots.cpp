#include "engine/web/dom/slots.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/mutation_listener.h"
#include "engine/web/dom/mutation_observer.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/html_slot_element.h"

namespace skiff::web {

namespace {

// A shadow tree's slots, in tree order.
struct SlotList final : js::Cell {
  std::vector<js::Member<HTMLSlotElement>> slots;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, slots); }
};

HTMLSlotElement* find_named_slot(const SlotList& list, const Node& node) {
  const std::string_view name = node.is_element() ? node.as_element()->attribute_or_empty("slot"_atom) : "";
  for (const auto& slot : list.slots)
    if (slot->attribute_or_empty("name"_atom) == name) return slot;
  return nullptr;
}

void did_change_assignment(HTMLSlotElement& slot) {
  signal_slot_change(slot);
  if (MutationListener* listener = slot.document().mutation_listener(); listener && slot.is_connected())
    listener->slot_assignment_changed(slot);
}

void set_assigned_nodes(HTMLSlotElement& slot, std::vector<js::Member<Node>> nodes) {
  if (slot.assigned == nodes) return;
  for (const auto& node : slot.assigned)
    if (slot_of(*node) == &slot) node->rare_data().assigned_slot = nullptr;
  slot.assigned = std::move(nodes);
  for (const auto& node : slot.assigned) node->rare_data().assigned_slot = &slot;
  did_change_assignment(slot);
}

// A slot that shows its fallback content changes with its own children.
void signal_if_showing_fallback(Node& parent) {
  if (parent.is_in_shadow_tree() && parent.is_html("slot"_atom) &&
      static_cast<HTMLSlotElement&>(parent).assigned.empty())
    signal_slot_change(parent);
}

}  // namespace

void assign_slots(ShadowRoot& root) {
  const auto* list = root.find_supplement<SlotList>();
  if (!list) return;
  std::unordered_map<const HTMLSlotElement*, std::vector<js::Member<Node>>> wanted;
  if (root.options().manual_slots) {
    for (const auto& slot : list->slots)
      for (const auto& node : slot->manually_assigned)
        if (node && node->parent_node() == root.host()) wanted[slot].emplace_back(node.Get());
  } else {
    for (Node& child : children_of(*root.host()))
      if (is_slottable(child)) wanted[find_named_slot(*list, child)].emplace_back(&child);
  }
  for (const auto& slot : list->slots) set_assigned_nodes(*slot, std::move(wanted[slot]));
}

void update_slot_list(ShadowRoot& root, HTMLSlotElement& slot) {
  auto& list = root.supplement<SlotList>();
  // The first slot of an inserted or removed subtree has done this for the others.
  if (std::ranges::contains(list.slots, js::Member<HTMLSlotElement>(&slot)) == (&slot.root() == &root))
    return;

  const js::RootedVector<HTMLSlotElement> previous(std::exchange(list.slots, {}));
  for (Element& element : descendant_elements_of(root))
    if (element.is_html("slot"_atom)) list.slots.emplace_back(static_cast<HTMLSlotElement*>(&element));
  assign_slots(root);
  for (HTMLSlotElement* old : previous)
    if (&old->root() != &root) set_assigned_nodes(*old, {});
}

void update_slots_after_insertion(Node& node) {
  Node& parent = *node.parent_node();
  signal_if_showing_fallback(parent);
  ShadowRoot* root = parent.is_element() ? parent.as_element()->attached_shadow_root() : nullptr;
  const SlotList* list = root ? root->find_supplement<SlotList>() : nullptr;
  if (!list || !is_slottable(node)) return;
  if (root->options().manual_slots) {
    assign_slots(*root);
    return;
  }

  HTMLSlotElement* slot = find_named_slot(*list, node);
  if (!slot) return;
  const Node* next = node.next_sibling();
  while (next && slot_of(*next) != slot) next = next->next_sibling();
  auto& assigned = slot->assigned;
  assigned.emplace(next ? std::ranges::find(assigned, next, &js::Member<Node>::Get) : assigned.end(), &node);
  node.rare_data().assigned_slot = slot;
  did_change_assignment(*slot);
}

void update_slots_after_removal(Node& node, Node& old_parent) {
  if (auto* slot = static_cast<HTMLSlotElement*>(slot_of(node))) {
    std::erase(slot->assigned, &node);
    node.rare_data().assigned_slot = nullptr;
    did_change_assignment(*slot);
  }
  signal_if_showing_fallback(old_parent);
}

}  // namespace skiff::web
