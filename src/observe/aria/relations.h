#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "observe/nodes.h"

namespace skiff::observe {

// What elements point at by id: labels, form owners and ARIA references.
class Relations {
 public:
  explicit Relations(const Snapshot& page);

  // The element with that id in the tree that `from` is in, or no_node.
  NodeIndex find_by_id(NodeIndex from, std::string_view id) const;
  // https://html.spec.whatwg.org/#labeled-control
  NodeIndex control_of(NodeIndex label) const;
  std::span<const NodeIndex> labels_of(NodeIndex control) const;
  NodeIndex form_of(NodeIndex control) const;
  // The element whose aria-owns takes this one, or no_node.
  NodeIndex owner_of(NodeIndex index) const;

 private:
  const Snapshot& page_;
  std::unordered_map<std::string_view, std::vector<NodeIndex>> by_id_;
  std::unordered_map<NodeIndex, std::vector<NodeIndex>> labels_;
  std::unordered_map<NodeIndex, NodeIndex> owners_;
};

}  // namespace skiff::observe
