#include "engine/web/dom/node_list.h"

#include "engine/web/dom/traversal.h"

namespace skiff::web {

namespace {

// Remembers the last position that was read, so that a loop over it is linear.
class ChildNodeList final : public NodeList {
 public:
  explicit ChildNodeList(Node& parent) : parent_(&parent) {}

  uint32_t length() const override { return parent_->rare_data().child_count; }

  Node* item(uint32_t index) const override {
    if (index >= length()) return nullptr;
    if (index == length() - 1) return parent_->last_child();
    const uint64_t version = parent_->rare_data().children_version;
    if (std::exchange(version_, version) != version || !cursor_ || index < cursor_index_ / 2) {
      cursor_ = parent_->first_child();
      cursor_index_ = 0;
    }
    for (; cursor_index_ < index; ++cursor_index_) cursor_ = cursor_->next_sibling();
    for (; cursor_index_ > index; --cursor_index_) cursor_ = cursor_->previous_sibling();
    return cursor_;
  }

  js::Realm* home_realm() const override { return parent_->home_realm(); }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, parent_);
    NodeList::Trace(visitor);
  }

 private:
  js::Member<Node> parent_;
  // Untraced: it is read only while it is still a child.
  mutable Node* cursor_ = nullptr;
  mutable uint32_t cursor_index_ = 0;
  mutable uint64_t version_ = 0;
};

}  // namespace

void StaticNodeList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, nodes_);
  NodeList::Trace(visitor);
}

NodeList& child_nodes(Node& node) { return node.supplement<ChildNodeList>(); }

}  // namespace skiff::web
