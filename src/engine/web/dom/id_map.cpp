#include "engine/web/dom/id_map.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

IdMap::IdMap(const Document& document) {
  for (Element& element : descendant_elements_of(document)) add(element.id(), element);
}

void IdMap::add(std::string_view id, Element& element) {
  if (id.empty()) return;
  Entry& entry = entries_[std::string(id)];
  entry.first = ++entry.count == 1 ? &element : nullptr;
}

void IdMap::remove(std::string_view id) {
  if (id.empty()) return;
  const auto found = entries_.find(id);
  if (found == entries_.end()) return;
  found->second.first = nullptr;
  if (--found->second.count == 0) entries_.erase(found);
}

Element* IdMap::find(std::string_view id, const Document& document) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (entry.first) return entry.first;
  for (Element& element : descendant_elements_of(document))
    if (element.id() == id) return entry.first = &element;
  return nullptr;
}

bool IdMap::is_unique(std::string_view id) const {
  const auto found = entries_.find(id);
  return found != entries_.end() && found->second.count == 1;
}

}  // namespace skiff::web
