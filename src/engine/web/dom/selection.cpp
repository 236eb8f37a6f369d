#include "engine/web/dom/selection.h"

#include "engine/web/html/global_scope.h"

namespace skiff::web {

namespace {

std::unexpected<Error> no_selection() { return fail(DomError::InvalidState, "nothing is selected"); }

}  // namespace

Selection* get_selection(Document& document) {
  return document.window() ? &document.supplement<Selection>() : nullptr;
}
Selection* get_selection(const GlobalScope& window) { return get_selection(*window.associated_document()); }

Selection::Selection(Document& document) : document_(&document) {}

BoundaryPoint Selection::edge(bool start) const {
  if (!range()) return {};
  return start ? range_->start() : range_->end();
}

std::string_view Selection::type() const {
  if (!range()) return "None";
  return is_collapsed() ? "Caret" : "Range";
}

std::string_view Selection::direction() const {
  if (is_collapsed()) return "none";
  return is_backward_ ? "backward" : "forward";
}

bool Selection::contains_node(Node& node, bool partly) const {
  if (!range() || !range_->start().has_same_root(node)) return false;
  const BoundaryPoint first{&node, 0};
  const BoundaryPoint last{&node, node_length(node)};
  return range_->start().compare(partly ? last : first) <= 0 &&
         range_->end().compare(partly ? first : last) >= 0;
}

Result<Range*> Selection::get_range_at(uint32_t index) const {
  if (index >= range_count()) return fail(DomError::IndexSize, "the selection has no range at that index");
  return range();
}

void Selection::add_range(Range& added) {
  if (!range() && holds(added.start_container())) adopt_range(&added, false);
}

Result<void> Selection::remove_range(const Range& removed) {
  if (range() != &removed) return fail(DomError::NotFound, "the range is not the selection's");
  remove_all_ranges();
  return {};
}

Result<void> Selection::collapse(Node* node, uint32_t offset) {
  if (node) return set_base_and_extent(*node, offset, *node, offset);
  remove_all_ranges();
  return {};
}

Result<void> Selection::collapse_to_edge(bool start) {
  if (!range()) return no_selection();
  select_between(edge(start), edge(start));
  return {};
}

Result<void> Selection::extend(Node& node, uint32_t offset) {
  if (!holds(node)) return {};
  if (!range()) return no_selection();
  return set_base_and_extent(*anchor_node(), anchor_offset(), node, offset);
}

Result<void> Selection::set_base_and_extent(Node& anchor_node, uint32_t anchor_offset, Node& focus_node,
                                            uint32_t focus_offset) {
  const BoundaryPoint from = TRY(BoundaryPoint::checked(anchor_node, anchor_offset));
  const BoundaryPoint to = TRY(BoundaryPoint::checked(focus_node, focus_offset));
  if (holds(anchor_node) && holds(focus_node)) select_between(from.has_same_root(focus_node) ? from : to, to);
  return {};
}

Result<void> Selection::select_all_children(Node& node) {
  return set_base_and_extent(node, 0, node, node.is_character_data() ? 0 : node_length(node));
}

void Selection::select_between(const BoundaryPoint& anchor, const BoundaryPoint& focus) {
  const bool backward = anchor.compare(focus) > 0;
  adopt_range(js::make<Range>(backward ? focus : anchor, backward ? anchor : focus), backward);
}

void Selection::adopt_range(Range* range, bool backward) {
  if (range_ == range) return;
  range_ = range;
  is_backward_ = backward;
  if (std::exchange(is_change_queued_, true)) return;
  document_->global_scope().queue_task([self = js::Persistent<Selection>(this)] {
    self->is_change_queued_ = false;
    fire_event(*self->document_, "selectionchange"_atom);
  });
}

js::Realm* Selection::home_realm() const { return document_->home_realm(); }

void Selection::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_, range_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
