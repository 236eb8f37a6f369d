#include "engine/web/html/elements/html_slot_element.h"

#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/slots.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "idl/assigned_nodes_options.h"

namespace skiff::web {

namespace {

struct ManualSlot final : js::Cell {
  js::WeakMember<HTMLSlotElement> slot;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, slot); }
};

void reassign(const HTMLSlotElement& slot) {
  if (ShadowRoot* root = containing_shadow_root(slot)) assign_slots(*root);
}

// https://dom.spec.whatwg.org/#find-flattened-slotables
std::vector<Node*> flatten(const HTMLSlotElement& slot) {
  std::vector<Node*> result;
  if (!slot.is_in_shadow_tree()) return result;
  std::vector<Node*> pending{const_cast<HTMLSlotElement*>(&slot)};
  while (!pending.empty()) {
    Node* node = pending.back();
    pending.pop_back();
    if (!node->is_html("slot"_atom) || !node->is_in_shadow_tree()) {
      result.push_back(node);
      continue;
    }
    const auto& assigned = static_cast<HTMLSlotElement*>(node)->assigned;
    pending.insert(pending.end(), assigned.rbegin(), assigned.rend());
    for (Node* child = node->last_child(); child && assigned.empty(); child = child->previous_sibling())
      if (is_slottable(*child)) pending.push_back(child);
  }
  return result;
}

}  // namespace

std::vector<Node*> HTMLSlotElement::assigned_nodes(const AssignedNodesOptions& options) const {
  return options.flatten ? flatten(*this) : std::vector<Node*>(assigned.begin(), assigned.end());
}

std::vector<Node*> HTMLSlotElement::assigned_elements(const AssignedNodesOptions& options) const {
  std::vector<Node*> nodes = assigned_nodes(options);
  std::erase_if(nodes, [](const Node* node) { return !node->is_element(); });
  return nodes;
}

void HTMLSlotElement::assign(const std::vector<std::variant<Element*, Text*>>& nodes) {
  for (const auto& node : manually_assigned)
    if (node) node->supplement<ManualSlot>().slot = nullptr;
  manually_assigned.clear();

  for (const auto& each : nodes) {
    Node* node = std::visit([](Node* held) { return held; }, each);
    auto& manual = node->supplement<ManualSlot>();
    HTMLSlotElement* previous = manual.slot;
    if (previous == this) continue;
    manual.slot = this;
    manually_assigned.emplace_back(node);
    if (!previous) continue;
    std::erase(previous->manually_assigned, node);
    if (&previous->root() != &root()) reassign(*previous);
  }
  reassign(*this);
}

void HTMLSlotElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "name"_atom) reassign(*this);
}

void HTMLSlotElement::inserted(Node& parent) {
  HTMLElement::inserted(parent);
  if (ShadowRoot* root = containing_shadow_root(*this)) update_slot_list(*root, *this);
}

void HTMLSlotElement::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  if (ShadowRoot* root = containing_shadow_root(old_parent)) update_slot_list(*root, *this);
}

void HTMLSlotElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, assigned, manually_assigned);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
