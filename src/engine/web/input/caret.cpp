#include "engine/web/input/caret.h"

#include "base/unicode.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/input/editing.h"
#include "engine/web/layout/text_position.h"

namespace skiff::web {
namespace {

// The end of a field's selection that stays when the other moves.
struct FieldAnchor final : js::Cell {
  uint32_t offset = 0;
};

uint32_t anchor_of(TextControl& field) {
  const auto [start, end] = field.caret_span();
  return field.supplement<FieldAnchor>().offset == end ? end : start;
}

void select_in_field(TextControl& field, uint32_t anchor, uint32_t focus) {
  field.supplement<FieldAnchor>().offset = anchor;
  field.set_caret_span(std::min(anchor, focus), std::max(anchor, focus));
}

uint32_t offset_in_field(TextControl& field, layout::Point point) {
  const std::optional<BoundaryPoint> position = layout::text_position_at(field, point);
  return std::min<size_t>(position ? position->offset : 0, shown_text(field).size());
}

void move_in_field(TextControl& field, Reach reach, bool extends) {
  const auto [start, end] = field.caret_span();
  const uint32_t anchor = anchor_of(field);
  const uint32_t edge = reach.direction == Direction::Forward ? end : start;
  const uint32_t to = !extends && start != end && reach.stride == Stride::Character
                          ? edge
                          : step_in_text(shown_text(field), extends ? start + end - anchor : edge,
                                         reach.direction, reach.stride);
  select_in_field(field, extends ? anchor : to, to);
}

void press_in_field(TextControl& field, layout::Point point, int click_count, bool extends) {
  const std::u16string text = shown_text(field);
  const uint32_t at = offset_in_field(field, point);
  std::pair span(extends ? anchor_of(field) : at, at);
  if (click_count == 2) span = word_around(text, at);
  if (click_count > 2)
    span = {step_in_text(text, at, Direction::Backward, Stride::LineEdge),
            step_in_text(text, at, Direction::Forward, Stride::LineEdge)};
  select_in_field(field, span.first, span.second);
}

// A press on a toolbar's button leaves the selection for its command.
bool can_start_selection(Element& target) {
  if (rich_text::host_of(target)) return true;
  const css::StylePtr style = css::computed_style_of(target);
  if (!style || (*style)[css::Property::user_select].is("none"_atom)) return false;
  for (const Element* at = &target; at; at = at->parent_element())
    if (at->is_html("button"_atom) || at->is_html("input"_atom) || at->is_html("select"_atom) ||
        at->is_html("img"_atom) || (at->is_html("a"_atom) && at->has_attribute("href"_atom)))
      return false;
  return true;
}

BoundaryPoint position_in(Element& element, layout::Point point) {
  return layout::text_position_at(element, point).value_or(BoundaryPoint{&element, 0});
}

void extend_to(const BoundaryPoint& focus) {
  if (Selection* selection = get_selection(focus.node->document()))
    std::ignore = selection->extend(*focus.node, focus.offset);
}

}  // namespace

void select_all(Element& focused) {
  if (TextControl* field = as_text_field(focused))
    return select_in_field(*field, 0, shown_text(*field).size());
  Element* whole = is_editable(focused) ? &focused : focused.document().body();
  if (whole)
    rich_text::select(rich_text::edge_of(*whole, Direction::Backward),
                      rich_text::edge_of(*whole, Direction::Forward));
}

void move_caret(Element& focused, Reach reach, bool extends) {
  if (TextControl* field = as_text_field(focused)) return move_in_field(*field, reach, extends);
  const Range* range = rich_text::selected_range(focused);
  if (!range) return;
  const BoundaryPoint edge = reach.direction == Direction::Forward ? range->end() : range->start();
  if (!extends && !range->collapsed() && reach.stride == Stride::Character) return rich_text::select(edge);
  const Selection& selection = *get_selection(focused.document());
  const BoundaryPoint from = extends ? BoundaryPoint{selection.focus_node(), selection.focus_offset()} : edge;
  const BoundaryPoint to = rich_text::step(focused, from, reach).value_or(from);
  extends ? extend_to(to) : rich_text::select(to);
}

void select_at_press(Element& target, layout::Point point, int click_count, bool extends) {
  if (TextControl* field = as_text_field(target)) return press_in_field(*field, point, click_count, extends);
  if (!target.is_connected() || !can_start_selection(target)) return;
  const BoundaryPoint at = position_in(target, point);
  if (click_count == 2 && at.node->is_text()) {
    const auto [start, end] = word_around(to_utf16(static_cast<Text&>(*at.node).data()), at.offset);
    rich_text::select({at.node, start}, {at.node, end});
  } else if (click_count > 2) {
    Element* host = rich_text::host_of(target);
    Element& block = rich_text::block_of(*at.node, host ? *host : *target.document().document_element());
    rich_text::select(rich_text::edge_of(block, Direction::Backward),
                      rich_text::edge_of(block, Direction::Forward));
  } else {
    extends ? extend_to(at) : rich_text::select(at);
  }
}

void extend_selection_to(Element& pressed, Element& under, layout::Point point) {
  if (TextControl* field = as_text_field(pressed))
    return select_in_field(*field, anchor_of(*field), offset_in_field(*field, point));
  if (&pressed.document() != &under.document() || as_text_field(under) || !can_start_selection(pressed))
    return;
  Element* host = rich_text::host_of(pressed);
  extend_to(position_in(host ? *host : under, point));
}

std::string selected_text(Element& focused) {
  TextControl* field = as_text_field(focused);
  if (!field) return get_selection(focused.document()) ? get_selection(focused.document())->to_string() : "";
  const auto* input = js::downcast<HTMLInputElement>(field);
  if (input && input->input_type() == InputType::Password) return {};
  const auto [start, end] = field->caret_span();
  return utf16_substring(from_utf16(shown_text(*field)), start, end - start);
}

}  // namespace skiff::web
