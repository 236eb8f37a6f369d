#include "engine/devtools/dom/dom_mirror.h"

#include <ranges>

#include "base/strings.h"
#include "engine/devtools/dom/node_writer.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/traversal.h"

namespace skiff::devtools {
namespace {

// Through shadow roots and frames.
web::Node* holder_of(const web::Node& node) {
  if (!node.is_document()) return node.parent_or_host();
  const page::Frame* frame = page::Frame::of(node.document());
  return frame ? frame->container() : nullptr;
}

}  // namespace

DomMirror::DomMirror(Session& session) : session_(session), page_(session.page) { page_.add_observer(*this); }

DomMirror::~DomMirror() {
  disable();
  page_.remove_observer(*this);
}

void DomMirror::enable() {
  if (!std::exchange(is_enabled_, true)) TreeWatcher::all.push_back(this);
}

void DomMirror::disable() {
  std::erase(TreeWatcher::all, static_cast<TreeWatcher*>(this));
  sent_.clear();
  is_enabled_ = shows_whitespace = false;
}

void DomMirror::emit(std::string_view method, const Json& params) const {
  if (is_enabled_) send_event(session_.id, method, params);
}

Json DomMirror::start_over(int depth, bool pierces) {
  sent_.clear();
  return NodeWriter{page_, *this, true, pierces}.write(page_.main_frame().document(), depth);
}

DomMirror::Sent* DomMirror::entry_of(const web::Node* node) {
  const auto found = sent_.find(node);
  return found == sent_.end() ? nullptr : &found->second;
}

web::Node* DomMirror::find(int64_t id) const {
  web::Node* node = page_.node_ids().find(id);
  return sent_.contains(node) ? node : nullptr;
}

int32_t DomMirror::id_of(const web::Node& node) const {
  const auto found = sent_.find(&node);
  return found == sent_.end() ? 0 : found->second.id;
}

int32_t DomMirror::bind(web::Node& node) {
  const int32_t id = page_.node_ids().id_of(node);
  sent_.insert_or_assign(&node, Sent{&node, id, false, count_children(node)});
  return id;
}

void DomMirror::unbind(web::Node& root) {
  for (std::vector<web::Node*> pending{&root}; !pending.empty();) {
    web::Node* node = pending.back();
    pending.pop_back();
    if (sent_.erase(node) == 0) continue;
    for (web::Node* inner : inner_trees_of(*node)) pending.push_back(inner);
    for (web::Node& child : web::children_of(*node)) pending.push_back(&child);
  }
}

bool DomMirror::shows(const web::Node& node) const {
  return shows_whitespace || !node.is_text() ||
         !trim(static_cast<const web::CharacterData&>(node).data()).empty();
}

size_t DomMirror::count_children(const web::Node& parent) const {
  size_t count = 0;
  for (const web::Node& child : web::children_of(parent)) count += shows(child) ? 1 : 0;
  return count;
}

int32_t DomMirror::push(web::Node& node) {
  if (!has_document()) return 0;
  std::vector<web::Node*> path;
  for (web::Node* at = &node; at && !sent_.contains(at); at = holder_of(*at)) path.push_back(at);
  if (!path.empty() && !holder_of(*path.back()))
    emit("DOM.setChildNodes",
         {{"parentId", 0}, {"nodes", Json::Array{NodeWriter{page_, *this, true}.write(*path.back(), 0)}}});
  // Shadow roots and frames' documents come with their elements.
  for (const web::Node* step : path | std::views::reverse)
    if (!sent_.contains(step) && step->parent_node()) push_children(*step->parent_node());
  return id_of(node);
}

void DomMirror::push_children(web::Node& parent, int depth, bool pierces) {
  const Sent* sent = entry_of(&parent);
  if (!sent || !is_container(parent) || depth == 0) return;
  if (!sent->has_children) {
    Json params{{"parentId", sent->id}};
    emit("DOM.setChildNodes",
         params.set("nodes", NodeWriter{page_, *this, true, pierces}.write_children(parent, depth - 1)));
  } else if (depth > 1) {
    for (web::Node& child : web::children_of(parent)) push_children(child, depth - 1, pierces);
  }
  if (pierces)
    for (web::Node* inner : inner_trees_of(parent)) push_children(*inner, depth - 1, pierces);
}

Json DomMirror::ids_of(web::Node& node) {
  Json ids{{"backendNodeId", page_.node_ids().id_of(node)}};
  if (has_document()) ids.set("nodeId", push(node));
  return ids;
}

void DomMirror::replace_document_of(page::Frame& frame) {
  web::Element* owner = frame.container();
  if (!owner) {
    sent_.clear();
    emit("DOM.documentUpdated");
  } else if (const Sent* parent = entry_of(owner->parent_node()); parent && parent->has_children) {
    // No event says that a frame has another document, so its element goes and comes again.
    report_removal(*owner);
    node_inserted(*owner);
  }
}

// A client that asked while the page was being parsed gets to ask for the whole of it.
void DomMirror::did_reach(page::Frame& frame, std::string_view milestone) {
  if (milestone == "DOMContentLoaded" && !frame.parent()) replace_document_of(frame);
}

void DomMirror::will_discard_realm(page::Frame& frame, js::Realm&) { unbind(frame.document()); }

void DomMirror::set_child_count(Sent& parent, size_t count) const {
  if (std::exchange(parent.child_count, count) != count)
    emit("DOM.childNodeCountUpdated", {{"nodeId", parent.id}, {"childNodeCount", count}});
}

void DomMirror::node_inserted(web::Node& node) {
  Sent* parent = entry_of(node.parent_or_host());
  const NodeWriter writer{page_, *this, true};
  // It may have been sent as a detached tree.
  if (sent_.contains(&node)) unbind(node);
  if (!parent || !shows(node)) return;
  if (node.is_shadow_root()) {
    push_children(*parent->node);
    return emit("DOM.shadowRootPushed", {{"hostId", parent->id}, {"root", writer.write(node, 0)}});
  }
  if (!parent->has_children) return set_child_count(*parent, parent->child_count + 1);
  const web::Node* previous = node.previous_sibling();
  while (previous && !shows(*previous)) previous = previous->previous_sibling();
  emit("DOM.childNodeInserted", {{"parentNodeId", parent->id},
                                 {"previousNodeId", previous ? id_of(*previous) : 0},
                                 {"node", writer.write(node, 0)}});
}

void DomMirror::report_removal(web::Node& node) {
  const Sent* parent = entry_of(node.parent_node());
  if (!parent || !sent_.contains(&node)) return;
  emit("DOM.childNodeRemoved", {{"parentNodeId", parent->id}, {"nodeId", id_of(node)}});
  unbind(node);
}

void DomMirror::node_will_be_removed(web::Node& node) {
  Sent* parent = entry_of(node.parent_node());
  if (!parent || !shows(node)) return;
  parent->has_children ? report_removal(node) : set_child_count(*parent, parent->child_count - 1);
}

void DomMirror::attribute_changed(web::Element& element, const web::QualifiedName& name,
                                  const std::string* old_value, const std::string* value) {
  const int32_t id = id_of(element);
  if (id == 0 || (old_value && value && *old_value == *value)) return;
  Json params{{"nodeId", id}, {"name", name.to_string()}};
  value ? emit("DOM.attributeModified", params.set("value", *value)) : emit("DOM.attributeRemoved", params);
}

// Text that becomes blank leaves the mirror, and text that stops being blank enters it.
void DomMirror::text_changed(web::Node& node) {
  Sent* parent = entry_of(node.parent_node());
  if (parent && !parent->has_children)
    set_child_count(*parent, count_children(*parent->node));
  else if (!sent_.contains(&node))
    node_inserted(node);
  else if (!shows(node))
    report_removal(node);
  else
    emit("DOM.characterDataModified",
         {{"nodeId", id_of(node)}, {"characterData", static_cast<web::CharacterData&>(node).data()}});
}

}  // namespace skiff::devtools
