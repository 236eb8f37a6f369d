#pragma once

#include <memory>

#include "engine/js/heap.h"

namespace skiff::web {
class Node;
}

namespace skiff::page {

// The numbers by which clients name nodes. They start at 1 for each main document, and keep no node alive.
class NodeIds final : public js::Cell {
 public:
  NodeIds();
  ~NodeIds() override;

  int32_t id_of(web::Node& node);
  web::Node* find(int64_t id) const;
  void reset();

  void Trace(js::Visitor* visitor) const override;

 private:
  void forget_dead_nodes(const cppgc::LivenessBroker& broker);

  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace skiff::page
