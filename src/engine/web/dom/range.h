#pragma once

#include "engine/web/dom/boundary_point.h"

namespace skiff::web {

class DocumentFragment;
struct StaticRangeInit;

// https://dom.spec.whatwg.org/#interface-abstractrange
class AbstractRange : public js::Wrappable {
  SKIFF_INTERFACE(AbstractRange);

 public:
  AbstractRange(const BoundaryPoint& start, const BoundaryPoint& end) : start_(start), end_(end) {}

  const BoundaryPoint& start() const { return start_; }
  const BoundaryPoint& end() const { return end_; }
  Node& start_container() const { return *start_.node; }
  uint32_t start_offset() const { return start_.offset; }
  Node& end_container() const { return *end_.node; }
  uint32_t end_offset() const { return end_.offset; }
  bool collapsed() const { return start_ == end_; }

  void Trace(js::Visitor* visitor) const override;

 protected:
  BoundaryPoint start_;
  BoundaryPoint end_;
};

class StaticRange final : public AbstractRange {
  SKIFF_INTERFACE(StaticRange);

 public:
  using AbstractRange::AbstractRange;
  static Result<StaticRange*> create(const StaticRangeInit& init);
};

// https://dom.spec.whatwg.org/#interface-range
class Range final : public AbstractRange {
  SKIFF_INTERFACE(Range);

 public:
  Range(const BoundaryPoint& start, const BoundaryPoint& end);
  static Range* create();

  Node& common_ancestor_container() const;
  Result<void> set_start(Node& node, uint32_t offset) {
    return move_start(BoundaryPoint::checked(node, offset));
  }
  Result<void> set_end(Node& node, uint32_t offset) { return move_end(BoundaryPoint::checked(node, offset)); }
  Result<void> set_start_before(const Node& node) { return move_start(BoundaryPoint::before(node)); }
  Result<void> set_start_after(const Node& node) { return move_start(BoundaryPoint::after(node)); }
  Result<void> set_end_before(const Node& node) { return move_end(BoundaryPoint::before(node)); }
  Result<void> set_end_after(const Node& node) { return move_end(BoundaryPoint::after(node)); }
  void collapse(bool to_start) { start_ = end_ = to_start ? start_ : end_; }
  Result<void> select_node(const Node& node);
  Result<void> select_node_contents(Node& node);
  Range* clone_range() const { return js::make<Range>(start_, end_); }
  // The standard has it do nothing.
  void detach() const {}

  Result<int16_t> compare_boundary_points(uint16_t how, const Range& source) const;
  Result<bool> is_point_in_range(Node& node, uint32_t offset) const;
  Result<int16_t> compare_point(Node& node, uint32_t offset) const;
  bool intersects_node(const Node& node) const;
  std::string to_string() const;

  Result<void> delete_contents();
  Result<DocumentFragment*> extract_contents();
  Result<DocumentFragment*> clone_contents() const;
  Result<void> insert_node(Node& node);
  Result<void> surround_contents(Node& new_parent);

 private:
  friend class LiveRanges;

  Result<void> move_start(const Result<BoundaryPoint>& point);
  Result<void> move_end(const Result<BoundaryPoint>& point);
  BoundaryPoint point_after_removal() const;
};

Range* create_range(Document& document);

}  // namespace skiff::web
