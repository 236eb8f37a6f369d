#include "engine/web/dom/range.h"

#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/live_ranges.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/global_scope.h"
#include "idl/static_range_init.h"

namespace skiff::web {

namespace {

// The first node that begins after the point.
const Node* first_node_after(const BoundaryPoint& point) {
  const Node* child = child_at(*point.node, point.offset);
  return child ? child : next_skipping_children(*point.node);
}

std::string text_between(const Node& node, uint32_t start, uint32_t end) {
  return node.is_text() ? utf16_substring(static_cast<const Text&>(node).data(), start, end - start) : "";
}

}  // namespace

void AbstractRange::Trace(js::Visitor* visitor) const {
  js::trace(visitor, start_, end_);
  Wrappable::Trace(visitor);
}

Result<StaticRange*> StaticRange::create(const StaticRangeInit& init) {
  for (const Node* node : {init.start_container, init.end_container})
    if (node->is_doctype() || node->node_type() == NodeType::Attribute)
      return fail(DomError::InvalidNodeType, "a range cannot reach into a doctype or an attribute");
  return js::make<StaticRange>(BoundaryPoint{init.start_container, init.start_offset},
                               BoundaryPoint{init.end_container, init.end_offset});
}

Range::Range(const BoundaryPoint& start, const BoundaryPoint& end) : AbstractRange(start, end) {
  LiveRanges::get().add(*this);
}

Range* Range::create() { return create_range(*GlobalScope::current().associated_document()); }

Range* create_range(Document& document) {
  return js::make<Range>(BoundaryPoint{&document}, BoundaryPoint{&document});
}

Node& Range::common_ancestor_container() const {
  if (start_.node == end_.node) return *start_.node;
  std::unordered_set<const Node*> above_end;
  for (const Node* node = end_.node; node; node = node->parent_node()) above_end.insert(node);
  Node* common = start_.node;
  while (!above_end.contains(common) && common->parent_node()) common = common->parent_node();
  return *common;
}

Result<void> Range::move_start(const Result<BoundaryPoint>& point) {
  start_ = TRY(point);
  if (!start_.has_same_root(*end_.node) || start_.compare(end_) > 0) end_ = start_;
  return {};
}

Result<void> Range::move_end(const Result<BoundaryPoint>& point) {
  end_ = TRY(point);
  if (!start_.has_same_root(*end_.node) || start_.compare(end_) > 0) start_ = end_;
  return {};
}

Result<void> Range::select_node(const Node& node) {
  start_ = TRY(BoundaryPoint::before(node));
  end_ = {start_.node, start_.offset + 1};
  return {};
}

Result<void> Range::select_node_contents(Node& node) {
  start_ = TRY(BoundaryPoint::checked(node, 0));
  end_ = {&node, node_length(node)};
  return {};
}

Result<int16_t> Range::compare_boundary_points(uint16_t how, const Range& source) const {
  enum : uint8_t { StartToStart, StartToEnd, EndToEnd, EndToStart };
  if (how > EndToStart) return fail(DomError::NotSupported, "not a way to compare boundary points");
  if (!start_.has_same_root(*source.start_.node))
    return fail(DomError::WrongDocument, "the ranges are in different trees");
  const BoundaryPoint& ours = how == StartToStart || how == EndToStart ? start_ : end_;
  return ours.compare(how == StartToStart || how == StartToEnd ? source.start_ : source.end_);
}

Result<bool> Range::is_point_in_range(Node& node, uint32_t offset) const {
  if (!start_.has_same_root(node)) return false;
  return TRY(compare_point(node, offset)) == 0;
}

Result<int16_t> Range::compare_point(Node& node, uint32_t offset) const {
  if (!start_.has_same_root(node)) return fail(DomError::WrongDocument, "the node is in a different tree");
  const BoundaryPoint point = TRY(BoundaryPoint::checked(node, offset));
  if (point.compare(start_) < 0) return -1;
  return point.compare(end_) > 0 ? 1 : 0;
}

bool Range::intersects_node(const Node& node) const {
  if (!start_.has_same_root(node)) return false;
  if (!node.parent_node()) return true;
  return BoundaryPoint::before(node)->compare(end_) < 0 && BoundaryPoint::after(node)->compare(start_) > 0;
}

// https://dom.spec.whatwg.org/#dom-range-stringifier
std::string Range::to_string() const {
  if (start_.node == end_.node && start_.node->is_character_data())
    return text_between(*start_.node, start_.offset, end_.offset);
  std::string text = text_between(*start_.node, start_.offset, UINT32_MAX);
  const Node* stop = first_node_after(end_);
  for (const Node* node = first_node_after(start_); node && node != stop; node = next_in_tree(*node))
    append_text(text, text_between(*node, 0, node == end_.node ? end_.offset : UINT32_MAX));
  return text;
}

}  // namespace skiff::web
