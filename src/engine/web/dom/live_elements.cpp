#include "engine/web/dom/live_elements.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

LiveElements LiveElements::children(Node& root, Filter filter) {
  LiveElements elements(root, Scope::Children, false);
  elements.filter_ = std::move(filter);
  return elements;
}

LiveElements LiveElements::descendants(Node& root, Filter filter, bool reads_attributes) {
  LiveElements elements(root, Scope::Descendants, reads_attributes);
  elements.filter_ = std::move(filter);
  return elements;
}

LiveElements LiveElements::collected(Node& root, Collector collector) {
  LiveElements elements(root, Scope::Collected, true);
  elements.collector_ = std::move(collector);
  return elements;
}

void LiveElements::fill_to(size_t count) const {
  const Document& document = root_->document();
  const std::pair version{
      scope_ == Scope::Children ? root_->rare_data().children_version : document.tree_version(),
      reads_attributes_ ? document.attribute_version() : 0};
  if (version != version_) {
    version_ = version;
    items_.clear();
    is_complete_ = false;
  }
  if (is_complete_ || items_.size() >= count) return;
  if (scope_ == Scope::Collected) {
    collector_(items_);
    is_complete_ = true;
    return;
  }

  const Node* at = items_.empty() ? root_.Get() : items_.back().Get();
  while (items_.size() < count) {
    const bool among_siblings = scope_ == Scope::Children && at != root_;
    Element* next = among_siblings ? next_element_sibling(*at) : next_element_in_tree(*at, root_);
    if (!next) {
      is_complete_ = true;
      return;
    }
    if (filter_(*next)) items_.emplace_back(next);
    at = next;
  }
}

const LiveElements::Items& LiveElements::all() const {
  fill_to(SIZE_MAX);
  return items_;
}

Element* LiveElements::at(uint32_t index) const {
  fill_to(size_t{index} + 1);
  return index < items_.size() ? items_[index].Get() : nullptr;
}

}  // namespace skiff::web
