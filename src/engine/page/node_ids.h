#pragma once

#include <unordered_map>

#include "engine/js/heap.h"

namespace skiff::web {
class Node;
}

namespace skiff::page {

// The numbers by which clients name nodes. They start at 1 for each main document, and keep no node alive.
class NodeIds final : public js::Cell {
 public:
  int32_t id_of(web::Node& node);
  web::Node* find(int64_t id) const;
  void reset();

  void Trace(js::Visitor* visitor) const override;

 private:
  void forget_dead_nodes(const cppgc::LivenessBroker& broker);

  std::unordered_map<web::Node*, int32_t> ids_;
  std::unordered_map<int64_t, web::Node*> nodes_;
  int32_t last_id_ = 0;
};

}  // namespace skiff::page
