#pragma once

#include <functional>

#include "engine/web/dom/element.h"

namespace skiff::web {

// The cache behind a live collection. Its functions may capture the root, and nothing else that is collected.
class LiveElements {
 public:
  using Items = std::vector<js::Member<Element>>;
  using Filter = std::function<bool(const Element&)>;
  using Collector = std::function<void(Items&)>;

  // These two look only as far as the index that is asked for.
  static LiveElements children(Node& root, Filter filter);
  static LiveElements descendants(Node& root, Filter filter, bool reads_attributes);
  // For a collection that no filter describes.
  static LiveElements collected(Node& root, Collector collector);

  Node& root() const { return *root_; }
  const Items& all() const;
  Element* at(uint32_t index) const;

  void Trace(js::Visitor* visitor) const { js::trace(visitor, root_, items_); }

 private:
  enum class Scope : uint8_t { Children, Descendants, Collected };

  LiveElements(Node& root, Scope scope, bool reads_attributes)
      : root_(&root), scope_(scope), reads_attributes_(reads_attributes) {}
  void fill_to(size_t count) const;

  js::Member<Node> root_;
  Filter filter_;
  Collector collector_;
  Scope scope_;
  bool reads_attributes_;
  mutable bool is_complete_ = false;
  mutable Items items_;
  mutable std::pair<uint64_t, uint64_t> version_;
};

}  // namespace skiff::web
