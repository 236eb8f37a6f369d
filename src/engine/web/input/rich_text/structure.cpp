#include "engine/web/input/rich_text/structure.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/text_position.h"

namespace skiff::web::rich_text {
namespace {

// A caret passes it in one step.
bool is_unit(const Node& node) {
  return node.is_element() &&
         (has_token("br img hr input textarea select video svg", node.as_element()->local_name()) ||
          content_editable(*node.as_element()) == "false");
}

// White space between blocks is not.
bool is_leaf(Node& node) {
  if (!node.is_text()) return is_unit(node);
  return !trim(static_cast<Text&>(node).data()).empty() || !layout::fragments_of(node).empty();
}

Node* first_child(const Node& node, Direction direction) {
  return direction == Direction::Forward ? node.first_child() : node.last_child();
}

Node* following(const Node& node, const Node& root, Direction direction) {
  for (const Node* at = &node; at && at != &root; at = at->parent_node())
    if (Node* sibling = direction == Direction::Forward ? at->next_sibling() : at->previous_sibling())
      return sibling;
  return nullptr;
}

Node* leaf_from(Node* node, const Node& root, Direction direction) {
  while (node && !is_leaf(*node))
    node = node->first_child() ? first_child(*node, direction) : following(*node, root, direction);
  return node;
}

Node* leaf_beside(const BoundaryPoint& point, const Node& root, Direction direction) {
  Node* child = direction == Direction::Forward
                    ? child_at(*point.node, point.offset)
                    : (point.offset > 0 ? child_at(*point.node, point.offset - 1) : nullptr);
  return leaf_from(child ? child : following(*point.node, root, direction), root, direction);
}

BoundaryPoint side_of(Node& leaf, Direction side) {
  if (leaf.is_text()) return {&leaf, side == Direction::Forward ? node_length(leaf) : 0};
  return {leaf.parent_node(), leaf.index() + (side == Direction::Forward ? 1 : 0)};
}

Direction opposite(Direction direction) { return static_cast<Direction>(-std::to_underlying(direction)); }

std::optional<BoundaryPoint> step_within_text(const BoundaryPoint& from, Reach reach) {
  if (!from.node->is_text()) return std::nullopt;
  const uint32_t to = step_in_text(to_utf16(static_cast<Text&>(*from.node).data()), from.offset,
                                   reach.direction, reach.stride);
  return to == from.offset ? std::nullopt : std::optional(BoundaryPoint{from.node, to});
}

std::optional<BoundaryPoint> step_by_lines(Element& host, const BoundaryPoint& from, Reach reach) {
  const std::optional<layout::Rect> caret = layout::caret_rect(from);
  if (!caret) return std::nullopt;
  const bool is_forward = reach.direction == Direction::Forward;
  if (reach.stride == Stride::LineEdge)
    return layout::text_position_at(host, {caret->x + (is_forward ? 1e5F : -1e5F), caret->center().y});
  const layout::LineRange lines =
      is_forward ? layout::LineRange{.top = caret->bottom()} : layout::LineRange{.bottom = caret->y};
  return layout::text_position_at(host, caret->center(), lines).value_or(edge_of(host, reach.direction));
}

}  // namespace

Element* host_of(Node& node) {
  Element* host = nullptr;
  for (Element* at = node.is_element() ? node.as_element() : node.parent_element();
       at && is_content_editable(*at); at = at->parent_element())
    host = at;
  return host;
}

bool is_block(Node& node) {
  const css::StylePtr style = node.is_element() ? css::computed_style_of(*node.as_element()) : nullptr;
  return style && !style->display().view().starts_with("inline") &&
         !is_one_of(style->display(), {"none", "contents"}) && !is_unit(node);
}

Element& block_of(Node& node, Element& host) {
  Node* at = &node;
  while (at && at != &host && !is_block(*at)) at = at->parent_node();
  return at ? *at->as_element() : host;
}

Node* child_holding(Node& ancestor, Node* node) {
  while (node && node->parent_node() != &ancestor) node = node->parent_node();
  return node;
}

bool has_content(Node& node) { return leaf_from(&node, node, Direction::Forward) != nullptr; }

bool is_placeholder(Node& node, Element& host) {
  if (!node.is_html("br"_atom)) return false;
  Node* next = leaf_from(following(node, host, Direction::Forward), host, Direction::Forward);
  return !next || &block_of(*next, host) != &block_of(node, host);
}

void keep_open(Element& block) {
  if (has_content(block)) return;
  Element* innermost = &block;
  while (first_element_child(*innermost)) innermost = first_element_child(*innermost);
  innermost->replace_all(create_html_element(block.document(), "br"_atom));
}

void unwrap(Element& element) {
  Node* parent = element.parent_node();
  while (parent && element.first_child() && element.parent_node() == parent)
    parent->insert_node(*element.first_child(), &element);
  element.remove_from_parent();
}

BoundaryPoint edge_of(Node& node, Direction side) {
  Node* leaf = leaf_from(first_child(node, opposite(side)), node, opposite(side));
  if (!leaf) return {&node, 0};
  return side_of(*leaf, leaf->is_html("br"_atom) ? Direction::Backward : side);
}

std::optional<BoundaryPoint> step(Element& host, const BoundaryPoint& from, Reach reach) {
  if (reach.stride == Stride::All) return edge_of(host, reach.direction);
  if (reach.stride > Stride::Word) return step_by_lines(host, from, reach);
  if (std::optional<BoundaryPoint> within = step_within_text(from, reach)) return within;
  const Element& block = block_of(*from.node, host);
  Node* leaf = leaf_beside(from, host, reach.direction);
  if (leaf && &block_of(*leaf, host) == &block && is_placeholder(*leaf, host))
    leaf = leaf_from(following(*leaf, host, reach.direction), host, reach.direction);
  if (!leaf) return std::nullopt;
  if (is_placeholder(*leaf, host)) return side_of(*leaf, Direction::Backward);
  const BoundaryPoint near = side_of(*leaf, opposite(reach.direction));
  // Going to another block is a step in itself.
  if (&block_of(*leaf, host) != &block) return near;
  return step_within_text(near, reach).value_or(side_of(*leaf, reach.direction));
}

Range* selected_range(Element& host) {
  Selection* selection = get_selection(host.document());
  if (!selection) return nullptr;
  if (!host.contains(selection->anchor_node()) || !host.contains(selection->focus_node()))
    select(edge_of(host, Direction::Backward));
  return selection->get_range_at(0).value_or(nullptr);
}

void select(const BoundaryPoint& anchor, const BoundaryPoint& focus) {
  if (Selection* selection = get_selection(anchor.node->document()))
    std::ignore = selection->set_base_and_extent(*anchor.node, anchor.offset, *focus.node, focus.offset);
}

}  // namespace skiff::web::rich_text
