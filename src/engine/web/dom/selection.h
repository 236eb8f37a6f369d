#pragma once

#include "engine/web/dom/document.h"
#include "engine/web/dom/range.h"

namespace skiff::web {

class GlobalScope;

// A document's supplement. https://w3c.github.io/selection-api/#selection-interface
class Selection final : public js::Wrappable {
  SKIFF_INTERFACE(Selection);

 public:
  explicit Selection(Document& document);

  Node* anchor_node() const { return anchor().node; }
  uint32_t anchor_offset() const { return anchor().offset; }
  Node* focus_node() const { return focus().node; }
  uint32_t focus_offset() const { return focus().offset; }
  bool is_collapsed() const { return anchor() == focus(); }
  uint32_t range_count() const { return range() ? 1 : 0; }
  std::string_view type() const;
  std::string_view direction() const;
  std::string to_string() const { return range() ? range()->to_string() : ""; }
  bool contains_node(Node& node, bool partly) const;

  Result<Range*> get_range_at(uint32_t index) const;
  void add_range(Range& added);
  Result<void> remove_range(const Range& removed);
  void remove_all_ranges() { adopt_range(nullptr, false); }
  void empty() { remove_all_ranges(); }
  Result<void> collapse(Node* node, uint32_t offset);
  Result<void> set_position(Node* node, uint32_t offset) { return collapse(node, offset); }
  Result<void> collapse_to_start() { return collapse_to_edge(true); }
  Result<void> collapse_to_end() { return collapse_to_edge(false); }
  Result<void> extend(Node& node, uint32_t offset);
  Result<void> set_base_and_extent(Node& anchor_node, uint32_t anchor_offset, Node& focus_node,
                                   uint32_t focus_offset);
  Result<void> select_all_children(Node& node);
  Result<void> delete_from_document() const { return range() ? range()->delete_contents() : Result<void>(); }

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  // Null once script has moved the range out of the document.
  Range* range() const { return range_ && holds(range_->start_container()) ? range_.Get() : nullptr; }
  bool holds(const Node& node) const { return node.is_connected() && &node.document() == document_; }
  BoundaryPoint anchor() const { return edge(!is_backward_); }
  BoundaryPoint focus() const { return edge(is_backward_); }
  BoundaryPoint edge(bool start) const;
  Result<void> collapse_to_edge(bool start);
  void select_between(const BoundaryPoint& anchor, const BoundaryPoint& focus);
  void adopt_range(Range* range, bool backward);

  js::Member<Document> document_;
  js::Member<Range> range_;
  bool is_backward_ = false;
  bool is_change_queued_ = false;
};

Selection* get_selection(Document& document);
Selection* get_selection(const GlobalScope& window);

}  // namespace skiff::web
