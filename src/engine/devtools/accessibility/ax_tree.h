#pragma once

#include <unordered_map>

#include "base/json.h"
#include "engine/web/dom/document.h"
#include "observe/aria/relations.h"

namespace skiff::page {
class Page;
}

namespace skiff::devtools {

struct AxNode {
  static constexpr int64_t first_part_id = 1000000000;

  bool has_dom_node() const { return id < first_part_id; }
  bool is_ignored() const { return !ignored_because.empty(); }

  // The DOM node's backend id, except for what the browser draws itself, such as a list's marker.
  int64_t id = 0;
  observe::NodeIndex source = observe::no_node;
  // In Chromium's words.
  std::string_view role;
  std::string_view ignored_because;
  // The name of a text or a marker.
  std::string text;
  // "plaintext" or "richtext" in what can be edited.
  std::string_view editable;
  AxNode* parent = nullptr;
  std::vector<AxNode*> children;
};

// The accessibility tree of one document, as it is now. No script may run while it is in use.
class AxTree {
 public:
  AxTree(page::Page& page, web::Document& document);
  AxTree(const AxTree&) = delete;
  AxTree& operator=(const AxTree&) = delete;

  const AxNode& root() const { return nodes_.front(); }
  const AxNode* find(int64_t id) const;
  // Makes an ignored one, which no parent lists, for a node that the tree leaves out.
  const AxNode& node_for(web::Node& node);

  const observe::Snapshot& snapshot() const { return snapshot_; }
  const observe::Relations& relations() const { return relations_; }
  web::Node& dom_node(observe::NodeIndex index) const;
  bool is_within(const AxNode& node, web::Node& ancestor) const;
  std::string name_of(const AxNode& node) const;

 private:
  AxNode& add(AxNode* parent, AxNode node);
  // Gives the node that its children belong to; null if they are left out too.
  AxNode* visit(observe::NodeIndex index, AxNode& parent);
  AxNode* visit_element(observe::NodeIndex index, AxNode& parent);
  void visit_text(observe::NodeIndex index, AxNode& parent);
  AxNode* add_drawn_parts(AxNode& node);
  void add_generated_text(observe::NodeIndex index, AxNode& parent, bool is_before);
  std::vector<observe::NodeIndex> children_of(observe::NodeIndex parent) const;
  std::string_view reason_to_leave_out(observe::NodeIndex index) const;
  bool only_labels_a_choice(observe::NodeIndex index) const;

  page::Page& page_;
  observe::Snapshot snapshot_;
  observe::Relations relations_;
  observe::NodeIndex modal_ = observe::no_node;
  std::deque<AxNode> nodes_;
  std::unordered_map<int64_t, AxNode*> by_id_;
};

}  // namespace skiff::devtools
