#pragma once

#include "base/strings.h"
#include "engine/web/dom/element.h"

namespace skiff::web {

// The ids in a document's own tree. It is built for the first look-up and kept current from then on.
class IdMap final : public js::Cell {
 public:
  explicit IdMap(const Document& document);

  void add(std::string_view id, Element& element);
  void remove(std::string_view id);
  Element* find(std::string_view id, const Document& document);
  bool is_unique(std::string_view id) const;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, entries_); }

 private:
  struct Entry {
    // Null when a walk has yet to say which of several comes first.
    js::Member<Element> first;
    uint32_t count = 0;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, first); }
  };

  std::unordered_map<std::string, Entry, StringHash, std::equal_to<>> entries_;
};

}  // namespace skiff::web
