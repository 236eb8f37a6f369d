#include "engine/web/dom/node.h"

#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

void NodeRareData::Trace(js::Visitor* visitor) const {
  js::trace(visitor, supplements, assigned_slot, shadow_root);
}

Node::Node(Document* document, NodeType type)
    : document_(document), type_(type), is_connected_(type == NodeType::Document) {}

Node& Node::root() const {
  if (is_in_document_tree()) return *document_;
  Node* root = const_cast<Node*>(this);
  while (root->parent_) root = root->parent_;
  return *root;
}

Node* Node::parent_or_host() const {
  return is_shadow_root_ ? static_cast<const ShadowRoot*>(this)->host() : parent_.Get();
}

bool Node::contains(const Node* other) const {
  if (!first_child_) return other == this;
  while (other && other != this) other = other->parent_;
  return other != nullptr;
}

uint32_t Node::index() const {
  uint32_t index = 0;
  for (const Node* sibling = previous_; sibling; sibling = sibling->previous_) ++index;
  return index;
}

std::string Node::descendant_text() const {
  std::string text;
  for (const Node& node : descendants_of(*this))
    if (node.is_text()) append_text(text, static_cast<const Text&>(node).data());
  return text;
}

std::string Node::child_text() const {
  std::string text;
  for (const Node& node : children_of(*this))
    if (node.is_text()) append_text(text, static_cast<const Text&>(node).data());
  return text;
}

NodeRareData& Node::rare_data() {
  if (!rare_data_) {
    rare_data_ = js::make<NodeRareData>();
    rare_data_->child_count = last_child_ ? last_child_->index() + 1 : 0;
  }
  return *rare_data_;
}

EventTarget* Node::parent_for_event(const Event& event) {
  Element* slot = slot_of(*this);
  return slot ? slot : parent_.Get();
}

js::Realm* Node::home_realm() const { return document_->global_scope().home_realm(); }

void Node::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_, parent_, first_child_, last_child_, previous_, next_, rare_data_,
            render_data_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
