#include "engine/web/dom/live_ranges.h"

#include "engine/web/dom/node_iterator.h"
#include "engine/web/dom/range.h"

namespace skiff::web {

namespace {

// Counting siblings is linear, so it waits until a range turns out to need it.
class LazyIndex {
 public:
  explicit LazyIndex(const Node& node) : node_(node) {}
  uint32_t get() { return index_ ? *index_ : index_.emplace(node_.index()); }

 private:
  const Node& node_;
  std::optional<uint32_t> index_;
};

}  // namespace

LiveRanges& LiveRanges::get() {
  static const auto* const root = new js::Persistent<LiveRanges>(instance = js::make<LiveRanges>());
  return **root;
}

void LiveRanges::add(Range& range) {
  if (ranges_.size() == ranges_.capacity()) std::erase(ranges_, nullptr);
  ranges_.emplace_back(&range);
}

void LiveRanges::add(NodeIterator& iterator) {
  if (iterators_.size() == iterators_.capacity()) std::erase(iterators_, nullptr);
  iterators_.emplace_back(&iterator);
}

template <class Update>
void LiveRanges::for_each_point(Update update) {
  std::erase(ranges_, nullptr);
  for (const auto& range : ranges_) {
    update(range->start_);
    update(range->end_);
  }
}

void LiveRanges::will_insert(const Node& before, uint32_t count) {
  LazyIndex index(before);
  for_each_point([&](BoundaryPoint& point) {
    if (point.node == before.parent_node() && point.offset > index.get()) point.offset += count;
  });
}

// https://dom.spec.whatwg.org/#live-range-pre-remove-steps
void LiveRanges::will_remove(Node& node) {
  LazyIndex index(node);
  for_each_point([&](BoundaryPoint& point) {
    if (point.node == node.parent_node()) {
      if (point.offset > index.get()) --point.offset;
    } else if (node.contains(point.node)) {
      point = {node.parent_node(), index.get()};
    }
  });
  std::erase(iterators_, nullptr);
  for (const auto& iterator : iterators_) iterator->will_remove(node);
}

void LiveRanges::did_replace_data(const Node& node, uint32_t offset, uint32_t removed, uint32_t added) {
  for_each_point([&](BoundaryPoint& point) {
    if (point.node == &node && point.offset > offset)
      point.offset = point.offset <= offset + removed ? offset : point.offset + added - removed;
  });
}

void LiveRanges::did_split(const Node& head, Node& tail, uint32_t offset) {
  LazyIndex index(head);
  for_each_point([&](BoundaryPoint& point) {
    if (point.node == &head && point.offset > offset)
      point = {&tail, point.offset - offset};
    else if (point.node == head.parent_node() && point.offset == index.get() + 1)
      ++point.offset;
  });
}

void LiveRanges::did_merge(Node& text, const Node& merged, uint32_t offset) {
  LazyIndex index(merged);
  for_each_point([&](BoundaryPoint& point) {
    if (point.node == &merged)
      point = {&text, point.offset + offset};
    else if (point.node == merged.parent_node() && point.offset == index.get())
      point = {&text, offset};
  });
}

void LiveRanges::Trace(js::Visitor* visitor) const { js::trace(visitor, ranges_, iterators_); }

}  // namespace skiff::web
