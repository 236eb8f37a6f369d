#include "engine/page/node_ids.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/web/dom/node.h"

namespace skiff::page {

// Flat, because on a large page each step along a chain would miss the cache.
struct NodeIds::Tables {
  boost::unordered_flat_map<web::Node*, int32_t> ids;
  boost::unordered_flat_map<int64_t, web::Node*> nodes;
  int32_t last_id = 0;
};

NodeIds::NodeIds() : tables_(std::make_unique<Tables>()) {}
NodeIds::~NodeIds() = default;

int32_t NodeIds::id_of(web::Node& node) {
  const auto [entry, is_new] = tables_->ids.try_emplace(&node, tables_->last_id + 1);
  if (is_new) tables_->nodes[++tables_->last_id] = &node;
  return entry->second;
}

web::Node* NodeIds::find(int64_t id) const {
  const auto found = tables_->nodes.find(id);
  return found == tables_->nodes.end() ? nullptr : found->second;
}

void NodeIds::reset() { *tables_ = {}; }

void NodeIds::forget_dead_nodes(const cppgc::LivenessBroker& broker) {
  erase_if(tables_->ids, [&](const auto& entry) {
    return !broker.IsHeapObjectAlive(entry.first) && tables_->nodes.erase(entry.second);
  });
}

void NodeIds::Trace(js::Visitor* visitor) const {
  visitor->RegisterWeakCallbackMethod<NodeIds, &NodeIds::forget_dead_nodes>(this);
}

}  // namespace skiff::page
