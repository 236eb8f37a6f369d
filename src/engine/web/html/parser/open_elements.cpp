#include "engine/web/html/parser/open_elements.h"

namespace skiff::web::parsing {

std::optional<size_t> OpenElements::index_of(const Element* element) const {
  for (size_t index = size(); index-- > 0;)
    if (items_[index].element == element) return index;
  return std::nullopt;
}

std::optional<size_t> OpenElements::find_in_scope(TagSet tags, TagSet scope) const {
  for (size_t index = size(); index-- > 0;) {
    if (tags.contains(items_[index].tag)) return index;
    if (scope.contains(items_[index].tag)) break;
  }
  return std::nullopt;
}

bool OpenElements::is_in_scope(size_t index) const {
  while (++index < size())
    if (tags::default_scope.contains(items_[index].tag)) return false;
  return true;
}

void OpenElements::insert(size_t index, Element& element, Tag tag) {
  items_.insert(items_.begin() + static_cast<ptrdiff_t>(index), {&element, tag});
  ++counts_[std::to_underlying(tag)];
}

void OpenElements::remove(size_t index) {
  Element& element = *items_[index].element;
  --counts_[std::to_underlying(items_[index].tag)];
  items_.erase(items_.begin() + static_cast<ptrdiff_t>(index));
  element.finished_parsing_children();
}

void OpenElements::pop() {
  if (size() > 1) remove(size() - 1);
}

void OpenElements::pop_to_size(size_t size) {
  while (items_.size() > std::max<size_t>(size, 1)) pop();
}

void OpenElements::pop_until(TagSet tags) {
  while (size() > 1 && !top_is(tags)) pop();
}

void OpenElements::pop_through(TagSet tags) {
  pop_until(tags);
  pop();
}

void OpenElements::pop_all() {
  while (!empty()) remove(size() - 1);
}

void OpenElements::pop_implied(Tag except) {
  while (top_is(tags::implied_end) && top().tag != except) pop();
}

}  // namespace skiff::web::parsing
