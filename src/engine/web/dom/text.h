#pragma once

#include "engine/web/dom/character_data.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-text
class Text : public CharacterData {
  SKIFF_INTERFACE(Text);

 public:
  Text(Document& document, std::string data, NodeType type = NodeType::Text)
      : CharacterData(document, type, std::move(data)) {}
  static Text* create(std::string data);

  Result<Text*> split_text(uint32_t offset);
  std::string whole_text() const;
};

class CDATASection final : public Text {
  SKIFF_INTERFACE(CDATASection);

 public:
  CDATASection(Document& document, std::string data)
      : Text(document, std::move(data), NodeType::CDATASection) {}
};

}  // namespace skiff::web
