#pragma once

#include "engine/web/dom/character_data.h"

namespace skiff::web {

class Comment final : public CharacterData {
  SKIFF_INTERFACE(Comment);

 public:
  Comment(Document& document, std::string data)
      : CharacterData(document, NodeType::Comment, std::move(data)) {}
  static Comment* create(std::string data);
};

}  // namespace skiff::web
