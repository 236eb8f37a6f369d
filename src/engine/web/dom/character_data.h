#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

// Offsets and counts are in UTF-16 units. https://dom.spec.whatwg.org/#interface-characterdata
class CharacterData : public Node {
  SKIFF_INTERFACE(CharacterData);

 public:
  const std::string& data() const { return data_; }
  void set_data(std::string data);
  uint32_t length() const;
  Result<std::string> substring_data(uint32_t offset, uint32_t count) const;
  void append_data(std::string_view data);
  Result<void> insert_data(uint32_t offset, std::string_view data) { return replace_data(offset, 0, data); }
  Result<void> delete_data(uint32_t offset, uint32_t count) { return replace_data(offset, count, {}); }
  Result<void> replace_data(uint32_t offset, uint32_t count, std::string_view data);
  void parser_append_data(std::string_view data);

 protected:
  CharacterData(Document& document, NodeType type, std::string data)
      : Node(&document, type), data_(std::move(data)) {}

 private:
  void will_change();
  void did_change(bool by_parser);

  std::string data_;
};

}  // namespace skiff::web
