#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

class DocumentType final : public Node {
  SKIFF_INTERFACE(DocumentType);

 public:
  DocumentType(Document& document, std::string name, std::string public_id, std::string system_id)
      : Node(&document, NodeType::DocumentType),
        name_(std::move(name)),
        public_id_(std::move(public_id)),
        system_id_(std::move(system_id)) {}

  const std::string& name() const { return name_; }
  const std::string& public_id() const { return public_id_; }
  const std::string& system_id() const { return system_id_; }

 private:
  std::string name_;
  std::string public_id_;
  std::string system_id_;
};

}  // namespace skiff::web
