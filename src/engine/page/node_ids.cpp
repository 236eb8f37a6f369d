#include "engine/page/node_ids.h"

#include "engine/web/dom/node.h"

namespace skiff::page {

int32_t NodeIds::id_of(web::Node& node) {
  const auto [entry, is_new] = ids_.try_emplace(&node, last_id_ + 1);
  if (is_new) nodes_[++last_id_] = &node;
  return entry->second;
}

web::Node* NodeIds::find(int64_t id) const {
  const auto found = nodes_.find(id);
  return found == nodes_.end() ? nullptr : found->second;
}

void NodeIds::reset() {
  ids_.clear();
  nodes_.clear();
  last_id_ = 0;
}

void NodeIds::forget_dead_nodes(const cppgc::LivenessBroker& broker) {
  std::erase_if(ids_, [&](const auto& entry) {
    return !broker.IsHeapObjectAlive(entry.first) && nodes_.erase(entry.second);
  });
}

void NodeIds::Trace(js::Visitor* visitor) const {
  visitor->RegisterWeakCallbackMethod<NodeIds, &NodeIds::forget_dead_nodes>(this);
}

}  // namespace skiff::page
