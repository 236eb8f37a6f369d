#include "engine/web/layout/boxes/box_traits.h"

#include "engine/web/dom/document.h"
#include "engine/web/layout/boxes/embedded_content.h"

namespace skiff::web::layout {
namespace {

bool is_vertical_webkit_box(const ComputedStyle& style) {
  return style[Property::webkit_box_orient].is("vertical"_atom) ||
         style[Property::webkit_box_orient].is("block-axis"_atom);
}

BoxKind kind_of(const ComputedStyle& style) {
  const Atom display = style.display();
  if (display == "block"_atom) return BoxKind::Flow;
  if (display == "inline"_atom || display == "ruby"_atom || display == "ruby-text"_atom ||
      display == "contents"_atom || display == "math"_atom)
    return BoxKind::Inline;
  if (display == "flex"_atom || display == "inline-flex"_atom) return BoxKind::Flex;
  if (display == "grid"_atom || display == "inline-grid"_atom) return BoxKind::Grid;
  if (display == "table"_atom || display == "inline-table"_atom) return BoxKind::Table;
  if (display == "table-row"_atom) return BoxKind::Row;
  if (display == "table-column"_atom) return BoxKind::Column;
  if (display == "table-column-group"_atom) return BoxKind::ColumnGroup;
  if (display.view().ends_with("-group")) return BoxKind::RowGroup;
  if (display.view().ends_with("-box") && !is_vertical_webkit_box(style)) return BoxKind::Flex;
  return BoxKind::Flow;
}

Position position_of(const ComputedStyle& style) {
  const Atom keyword = style.keyword(Property::position);
  if (keyword == "static"_atom) return Position::Static;
  if (keyword == "relative"_atom) return Position::Relative;
  if (keyword == "absolute"_atom) return Position::Absolute;
  return keyword == "fixed"_atom ? Position::Fixed : Position::Sticky;
}

bool has_any(const ComputedStyle& style, std::initializer_list<Property> properties) {
  return std::ranges::any_of(properties, [&](Property property) { return !style[property].is("none"_atom); });
}

bool scrolls(Atom overflow) { return overflow != "visible"_atom && overflow != "clip"_atom; }

void read_overflow(Box& box, const ComputedStyle& style) {
  const Atom x = style.keyword(Property::overflow_x);
  const Atom y = style.keyword(Property::overflow_y);
  if (x == "visible"_atom && y == "visible"_atom) return;
  if (box.node && box.node == viewport_overflow_source(box.node->document())) return;
  const bool can_scroll = box.kind != BoxKind::Replaced && box.kind != BoxKind::Table;
  box.is_scroll_container = can_scroll && (scrolls(x) || scrolls(y));
  box.clips_x = box.is_scroll_container || x != "visible"_atom;
  box.clips_y = box.is_scroll_container || y != "visible"_atom;
}

// https://drafts.csswg.org/css-contain/#containment-types
void read_containment(Box& box, const ComputedStyle& style) {
  const Value& contain = style[Property::contain];
  const Atom container = style.keyword(Property::container_type);
  const Atom visibility = style.keyword(Property::content_visibility);
  if (contain.is("none"_atom) && container == "normal"_atom && visibility == "visible"_atom) return;
  const bool is_strict = contain.is("strict"_atom) || visibility == "hidden"_atom;
  const bool contains_paint =
      is_strict || contain.is("content"_atom) || contain.has_word("paint"_atom) || visibility == "auto"_atom;
  box.contains_height = is_strict || contain.has_word("size"_atom) || container == "size"_atom;
  box.contains_width =
      box.contains_height || contain.has_word("inline-size"_atom) || container == "inline-size"_atom;
  box.contains_fixed |= contains_paint || contain.has_word("layout"_atom);
  box.is_formatting_root |= box.contains_fixed || container != "normal"_atom;
  box.clips_x |= contains_paint;
  box.clips_y |= contains_paint;
}

void read_effects(Box& box, const ComputedStyle& style) {
  box.has_transform =
      has_any(style, {Property::transform, Property::translate, Property::rotate, Property::scale});
  box.contains_fixed = box.has_transform ||
                       has_any(style, {Property::filter, Property::backdrop_filter, Property::perspective}) ||
                       std::ranges::any_of(style[Property::will_change].layers(),
                                           [](const Value& name) { return name.name == "transform"_atom; });
  if (box.kind == BoxKind::Row || box.kind == BoxKind::RowGroup) return;
  read_overflow(box, style);
  read_containment(box, style);
}

}  // namespace

void read_traits(Box& box) {
  static_cast<BoxTraits&>(box) = {};
  const ComputedStyle& style = box.style();
  const Atom display = style.display();
  box.kind = kind_of(style);
  box.position = position_of(style);
  box.white_space = WhiteSpace::of(style);
  box.is_inline_level = box.kind == BoxKind::Inline || display.view().contains("inline");
  box.is_floating = !box.is_out_of_flow() && !style[Property::float_].is("none"_atom);
  box.is_cell = display == "table-cell"_atom;
  box.is_caption = display == "table-caption"_atom;
  box.is_rtl = style[Property::direction].is("rtl"_atom);
  box.is_quirky = box.element->document().in_quirks_mode();
  if (box.source == Box::Source::Element) read_element_traits(box);
  if (box.kind == BoxKind::Inline || box.kind == BoxKind::LineBreak) return;

  read_effects(box, style);
  box.shrinks_to_fit |= box.kind == BoxKind::Table || box.kind == BoxKind::Replaced;
  box.is_formatting_root |=
      box.kind != BoxKind::Flow || (display != "block"_atom && display != "list-item"_atom) ||
      !box.is_in_flow() || box.is_scroll_container || box.shrinks_to_fit ||
      !style[Property::align_content].is("normal"_atom) || !style[Property::column_count].is("auto"_atom) ||
      !style[Property::column_width].is("auto"_atom);
  for (const Property property : {Property::height, Property::min_height, Property::max_height})
    box.has_percent_height |= style[property].has_percentage() || style[property].is("stretch"_atom) ||
                              style[property].is("-webkit-fill-available"_atom);
}

void read_children_traits(Box& box) {
  const bool sizes_children = box.kind == BoxKind::Flex || box.kind == BoxKind::Grid;
  box.has_counters |=
      has_any(box.style(), {Property::counter_reset, Property::counter_increment, Property::counter_set});
  for (Box* child : box.children) {
    child->parent = &box;
    box.has_counters |= child->has_counters;
    const bool passes_height_on = sizes_children || child->is_anonymous() || child->is_split_inline ||
                                  child->kind == BoxKind::Inline || child->is_quirky;
    box.has_height_dependents |= child->has_percent_height ||
                                 (passes_height_on && child->has_height_dependents) ||
                                 (sizes_children && (*child)[Property::flex_basis].has_percentage());
  }
}

Element* viewport_overflow_source(const Document& document) {
  Element* root = document.document_element();
  const css::ElementRendering* rendering = root ? css::rendering_of(*root) : nullptr;
  if (!rendering) return nullptr;
  const bool is_visible = (*rendering->style)[Property::overflow_x].is("visible"_atom) &&
                          (*rendering->style)[Property::overflow_y].is("visible"_atom);
  return is_visible && document.body() && css::rendering_of(*document.body()) ? document.body() : root;
}

}  // namespace skiff::web::layout
