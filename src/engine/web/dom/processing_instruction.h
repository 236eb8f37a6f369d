#pragma once

#include "engine/web/dom/character_data.h"

namespace skiff::web {

class ProcessingInstruction final : public CharacterData {
  SKIFF_INTERFACE(ProcessingInstruction);

 public:
  ProcessingInstruction(Document& document, std::string target, std::string data)
      : CharacterData(document, NodeType::ProcessingInstruction, std::move(data)),
        target_(std::move(target)) {}

  const std::string& target() const { return target_; }

 private:
  std::string target_;
};

}  // namespace skiff::web
