#include "engine/web/dom/tree_mutation.h"

#include "base/strings.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/id_map.h"
#include "engine/web/dom/live_ranges.h"
#include "engine/web/dom/mutation_listener.h"
#include "engine/web/dom/mutation_observer.h"
#include "engine/web/dom/named_node_map.h"
#include "engine/web/dom/slots.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/dom/tree_watcher.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_template_element.h"

namespace skiff::web {

namespace {

void note_child_list_change(Node& parent, int count_change) {
  parent.document().did_change_tree();
  if (NodeRareData* rare = parent.existing_rare_data()) {
    ++rare->children_version;
    rare->child_count += count_change;
  }
}

// Moves what inserting `node` would insert into `nodes`, free of any parent.
void take_nodes(Node& node, js::RootedVector<Node>& nodes) {
  if (!node.is_fragment()) {
    node.remove_from_parent();
    nodes.push_back(&node);
    return;
  }
  while (Node* child = node.first_child()) {
    nodes.push_back(child);
    TreeMutation::remove(*child, false);
  }
  record_child_list_change(node, {}, nodes, nullptr, nullptr);
}

void insert_any(Node& parent, Node& node, Node* before, bool by_parser) {
  if (before == &node) before = node.next_sibling();
  if (node.is_fragment()) {
    js::RootedVector<Node> nodes;
    take_nodes(node, nodes);
    TreeMutation::insert(parent, nodes, before, true, by_parser);
    return;
  }
  node.remove_from_parent();
  TreeMutation::insert(parent, std::array{&node}, before, true, by_parser);
}

// Elements whose meaning depends on their place hear of a move as a removal and an insertion.
bool depends_on_place(const Node& node) {
  return node.is_html_element() &&
         has_token("slot option optgroup base style input button select textarea fieldset output",
                   node.as_element()->local_name());
}

void finish_move(Node& root, Node& old_parent) {
  Node& parent = *root.parent_node();
  js::RootedVector<Node> styles;
  for (Node* node = &root; node; node = next_in_tree(*node, &root)) {
    if (depends_on_place(*node)) node->inserted(parent);
    if (node->is_html("style"_atom) && node->is_connected()) styles.push_back(node);
  }
  for (Node& node : subtree_with_shadows(root))
    if (node.is_element() && node.as_element()->is_custom()) enqueue_moved(*node.as_element());
  for (Node* style : styles) style->post_connection();
  // A move starts no script.
  if (!old_parent.is_html("script"_atom)) old_parent.children_changed({ChildrenChange::Kind::Removed});
  if (!parent.is_html("script"_atom)) parent.children_changed({ChildrenChange::Kind::Inserted});
}

void set_focus_within_above(const Node& node, bool on) {
  for (Node* above = node.parent_or_host(); above; above = above->parent_or_host()) {
    if (above->is_element()) above->as_element()->set_state(ElementState::FocusWithin, on);
    if (above->is_shadow_root()) above->parent_or_host()->as_element()->set_state(ElementState::Focus, on);
  }
}

}  // namespace

void TreeMutation::link(Node& parent, Node& node, Node* before) {
  Node* previous = before ? before->previous_ : parent.last_child_;
  node.parent_ = &parent;
  node.previous_ = previous;
  node.next_ = before;
  (previous ? previous->next_ : parent.first_child_) = &node;
  (before ? before->previous_ : parent.last_child_) = &node;
  note_child_list_change(parent, 1);
}

void TreeMutation::unlink(Node& node) {
  Node& parent = *node.parent_;
  (node.previous_ ? node.previous_->next_ : parent.first_child_) = node.next_;
  (node.next_ ? node.next_->previous_ : parent.last_child_) = node.previous_;
  node.parent_ = node.previous_ = node.next_ = nullptr;
  note_child_list_change(parent, -1);
}

// Flags and ids are settled for the whole subtree before any hook can look at them.
void TreeMutation::enter_tree(Node& root, Node& parent, js::RootedVector<Element>& connected) {
  if (parent.is_connected_ || parent.is_in_shadow_tree_) {
    IdMap* ids = parent.is_in_document_tree() ? parent.document().id_map.Get() : nullptr;
    for (Node& node : subtree_with_shadows(root)) {
      node.is_connected_ = parent.is_connected_;
      node.is_in_shadow_tree_ |= parent.is_in_shadow_tree_;
      if (ids && node.is_element() && !node.is_in_shadow_tree_)
        ids->add(node.as_element()->id(), *node.as_element());
    }
  }
  for (Node& node : subtree_with_shadows(root)) {
    node.inserted(parent);
    Element* element = node.as_element();
    if (!element || !node.is_connected_) continue;
    connected.push_back(element);
    if (element->is_custom()) enqueue_reaction(*element, Lifecycle::Connected);
    if (element->custom_element_state() == CustomElementState::Undefined) try_to_upgrade(*element);
  }
}

void TreeMutation::leave_tree(Node& root, Node& old_parent) {
  const bool was_connected = root.is_connected_;
  if (was_connected) {
    IdMap* ids = root.document().id_map;
    for (Node& node : subtree_with_shadows(root)) {
      if (ids && node.is_element() && !node.is_in_shadow_tree_) ids->remove(node.as_element()->id());
      node.is_connected_ = false;
    }
  }
  if (root.is_in_shadow_tree_)
    for (Node* node = &root; node; node = next_in_tree(*node, &root)) node->is_in_shadow_tree_ = false;

  for (Node& node : subtree_with_shadows(root)) {
    node.removed(old_parent);
    if (was_connected && node.is_element() && node.as_element()->is_custom())
      enqueue_reaction(*node.as_element(), Lifecycle::Disconnected);
  }
}

// https://dom.spec.whatwg.org/#concept-node-insert
void TreeMutation::insert(Node& parent, std::span<Node* const> nodes, Node* before, bool record,
                          bool by_parser) {
  if (nodes.empty()) return;
  // Should a removal hook have run script against its contract, the links still stay sound.
  if (before && before->parent_ != &parent) before = nullptr;
  if (LiveRanges* ranges = LiveRanges::existing(); ranges && before)
    ranges->will_insert(*before, nodes.size());

  Document& document = parent.document();
  Node* previous = before ? before->previous_ : parent.last_child_;
  js::RootedVector<Element> connected;
  for (Node* node : nodes) {
    if (node->parent_) continue;
    if (node->document_ != &document) move_to_document(*node, document);
    link(parent, *node, before);
    if (parent.rare_data_ || parent.is_in_shadow_tree_) update_slots_after_insertion(*node);
    enter_tree(*node, parent, connected);
    if (document.mutation_listener() && parent.is_connected_)
      document.mutation_listener()->node_inserted(*node);
    for (TreeWatcher* watcher : TreeWatcher::all) watcher->node_inserted(*node);
  }
  if (record && document.has_mutation_observers)
    record_child_list_change(parent, nodes, {}, previous, before);

  parent.children_changed({ChildrenChange::Kind::Inserted, by_parser});
  for (Element* element : connected)
    if (element->is_connected_) element->post_connection();
}

// https://dom.spec.whatwg.org/#concept-node-remove
void TreeMutation::remove(Node& node, bool record) {
  Node& parent = *node.parent_;
  Document& document = node.document();
  if (LiveRanges* ranges = LiveRanges::existing()) ranges->will_remove(node);
  if (document.focused_element && node.is_element() &&
      node.as_element()->has_state(ElementState::FocusWithin))
    drop_focus(document);
  if (document.mutation_listener() && node.is_connected_)
    document.mutation_listener()->node_will_be_removed(node);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->node_will_be_removed(node);

  Node* previous = node.previous_;
  Node* next = node.next_;
  unlink(node);
  if (parent.rare_data_ || parent.is_in_shadow_tree_) update_slots_after_removal(node, parent);
  leave_tree(node, parent);
  if (document.has_mutation_observers) {
    add_transient_observers(node, parent);
    if (record) record_child_list_change(parent, {}, std::array{&node}, previous, next);
  }
  parent.children_changed({ChildrenChange::Kind::Removed});
}

// https://dom.spec.whatwg.org/#move
void TreeMutation::move(Node& node, Node& parent, Node* before) {
  Node& old_parent = *node.parent_;
  Document& document = node.document();
  MutationListener* listener = node.is_connected_ ? document.mutation_listener() : nullptr;
  const bool holds_focus = node.is_element() && node.as_element()->has_state(ElementState::FocusWithin);
  if (holds_focus) set_focus_within_above(node, false);
  if (LiveRanges* ranges = LiveRanges::existing()) ranges->will_remove(node);
  if (listener) listener->node_will_be_removed(node);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->node_will_be_removed(node);
  const std::array moved{&node};
  record_child_list_change(old_parent, {}, moved, node.previous_, node.next_);
  unlink(node);
  update_slots_after_removal(node, old_parent);
  for (Node* each = &node; each; each = next_in_tree(*each, &node)) {
    if (document.id_map && each->is_element() && each->is_in_document_tree())
      document.id_map->remove(each->as_element()->id());
    each->is_in_shadow_tree_ = false;
  }
  for (Node* each = &node; each; each = next_in_tree(*each, &node))
    if (depends_on_place(*each)) each->removed(old_parent);

  if (LiveRanges* ranges = LiveRanges::existing(); ranges && before) ranges->will_insert(*before, 1);
  link(parent, node, before);
  for (Node* each = &node; each; each = next_in_tree(*each, &node)) {
    each->is_in_shadow_tree_ = parent.is_in_shadow_tree_;
    if (document.id_map && each->is_element() && each->is_in_document_tree())
      document.id_map->add(each->as_element()->id(), *each->as_element());
  }
  update_slots_after_insertion(node);
  if (listener) listener->node_inserted(node);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->node_inserted(node);
  if (holds_focus) set_focus_within_above(node, true);
  record_child_list_change(parent, moved, {}, node.previous_, before);
  finish_move(node, old_parent);
}

void TreeMutation::move_to_document(Node& root, Document& document) {
  // Template contents go to another document, and wait here so that nesting costs no stack.
  std::vector<std::pair<Node*, Document*>> pending{{&root, &document}};
  while (!pending.empty()) {
    const auto [subtree, target] = pending.back();
    pending.pop_back();
    Document& old_document = subtree->document();
    if (&old_document == target) continue;
    target->has_mutation_observers |= old_document.has_mutation_observers;

    for (Node& node : subtree_with_shadows(*subtree)) {
      node.document_ = target;
      if (node.rare_data_) update_registry_after_adoption(node);
      if (const auto* attributes = node.find_supplement<NamedNodeMap>())
        for (const auto& attribute : attributes->existing_nodes()) attribute->document_ = target;
      if (node.is_element() && node.as_element()->is_custom())
        enqueue_adopted(*node.as_element(), old_document);
      if (node.is_html("template"_atom)) {
        if (Node* content = static_cast<HTMLTemplateElement&>(node).existing_content();
            content && !content->is_shadow_root())
          pending.emplace_back(content, &target->template_contents_owner());
      }
    }
    for (Node& node : subtree_with_shadows(*subtree)) node.adopted(old_document);
  }
}

void adopt(Node& node, Document& document) {
  node.remove_from_parent();
  if (&node.document() != &document) TreeMutation::move_to_document(node, document);
}

void Node::insert_node(Node& node, Node* before) { insert_any(*this, node, before, false); }
void Node::parser_insert(Node& node, Node* before) { insert_any(*this, node, before, true); }

void Node::remove_from_parent() {
  if (parent_) TreeMutation::remove(*this, true);
}

Result<Node*> Node::insert_before(Node& node, Node* child) {
  TRY(ensure_insertion_validity(*this, node, child));
  insert_node(node, child);
  return &node;
}

Result<Node*> Node::remove_child(Node& child) {
  if (child.parent_ != this)
    return fail(DomError::NotFound, "the node to be removed is not a child of this node");
  child.remove_from_parent();
  return &child;
}

// https://dom.spec.whatwg.org/#concept-node-replace
Result<Node*> Node::replace_child(Node& node, Node& child) {
  TRY(ensure_insertion_validity(*this, node, &child, true));
  Node* next = child.next_ == &node ? node.next_ : child.next_;
  Node* previous = child.previous_;

  js::RootedVector<Node> added;
  take_nodes(node, added);
  const std::array removed{&child};
  const bool removes = child.parent_ != nullptr;
  if (removes) TreeMutation::remove(child, false);
  // The record goes first, since inserting may run script that makes records of its own.
  record_child_list_change(*this, added, std::span(removed).first(removes ? 1 : 0), previous, next);
  TreeMutation::insert(*this, added, next, false, false);
  return &child;
}

// https://dom.spec.whatwg.org/#concept-node-replace-all
void Node::replace_all(Node* node) {
  js::RootedVector<Node> added;
  if (node) take_nodes(*node, added);
  js::RootedVector<Node> removed;
  while (Node* child = first_child_) {
    removed.push_back(child);
    TreeMutation::remove(*child, false);
  }
  record_child_list_change(*this, added, removed, nullptr, nullptr);
  TreeMutation::insert(*this, added, nullptr, false, false);
}

void Node::replace_all_with_text(std::string text) {
  replace_all(text.empty() ? nullptr : js::make<Text>(document(), std::move(text)));
}

}  // namespace skiff::web
