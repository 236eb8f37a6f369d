#pragma once

#include "engine/web/dom/node.h"

namespace skiff::web {

class NodeIterator;
class Range;

// The ranges and node iterators that must follow mutations. There is one list for all documents, so that
// nothing has to move when nodes do.
class LiveRanges final : public js::Cell {
 public:
  static LiveRanges& get();
  static LiveRanges* existing() { return instance; }

  void add(Range& range);
  void add(NodeIterator& iterator);

  void will_insert(const Node& before, uint32_t count);
  void will_remove(Node& node);
  void did_replace_data(const Node& node, uint32_t offset, uint32_t removed, uint32_t added);
  void did_split(const Node& head, Node& tail, uint32_t offset);
  // The data of `merged`, which is about to go, now stands in `text` at `offset`.
  void did_merge(Node& text, const Node& merged, uint32_t offset);

  void Trace(js::Visitor* visitor) const override;

 private:
  template <class Update>
  void for_each_point(Update update);

  static inline LiveRanges* instance = nullptr;
  std::vector<js::WeakMember<Range>> ranges_;
  std::vector<js::WeakMember<NodeIterator>> iterators_;
};

}  // namespace skiff::web
