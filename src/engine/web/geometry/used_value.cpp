#include "engine/web/geometry/used_value.h"

#include "engine/web/layout/formatting/fragment_builder.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/transform.h"

namespace skiff::web {
namespace {

using css::Property;
using css::PseudoElement;
using css::Value;
using layout::Box;
using layout::Edges;
using layout::Fragment;
using layout::Rect;

// From the top, clockwise; nothing if the property is not one of the four.
std::optional<int> side_of(Property property, Property top) {
  const int side = std::to_underlying(property) - std::to_underlying(top);
  return side >= 0 && side < 4 ? std::optional(side) : std::nullopt;
}

float at_side(const Edges& edges, int side) {
  return std::array{edges.top, edges.right, edges.bottom, edges.left}[side];
}

bool depends_on_layout(Property property, const Value& value, const css::ComputedStyle& style) {
  if (side_of(property, Property::margin_top) || side_of(property, Property::padding_top))
    return !value.is(css::Unit::Px);
  if (side_of(property, Property::top))
    return !value.is(css::Unit::Px) && !style[Property::position].is("static"_atom);
  if (property == Property::grid_template_columns || property == Property::grid_template_rows)
    return style.display().view().ends_with("grid");
  if (property == Property::transform) return !value.is("none"_atom);
  return property == Property::width || property == Property::height ||
         property == Property::transform_origin;
}

const Box* generated_box(const Box& parent, Box::Source source) {
  for (const Box* child : parent.children) {
    if (child->source == source && child->kind != layout::BoxKind::Text) return child;
    if (const Box* inner = child->is_anonymous() ? generated_box(*child, source) : nullptr) return inner;
  }
  return nullptr;
}

const Fragment* fragment_of(Element& element, PseudoElement pseudo) {
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(element);
  if (fragments.empty()) return nullptr;
  if (pseudo == PseudoElement::None) return fragments.front().get();
  if (pseudo != PseudoElement::Before && pseudo != PseudoElement::After) return nullptr;
  const Box* box = generated_box(*fragments.front()->box,
                                 pseudo == PseudoElement::Before ? Box::Source::Before : Box::Source::After);
  return box && !box->fragments.empty() && box->fragments.front()->parent ? box->fragments.front().get()
                                                                          : nullptr;
}

Edges distances(const Rect& inner, const Rect& outer) {
  return {inner.y - outer.y, outer.right() - inner.right(), outer.bottom() - inner.bottom(),
          inner.x - outer.x};
}

float used_inset(const Fragment& fragment, int side) {
  if (fragment.box->is_out_of_flow())
    return at_side(distances(fragment.border_box().moved(fragment.offset), fragment.parent->padding_box()) +
                       -fragment.margin,
                   side);
  const Rect room = fragment.parent->content_box();
  const layout::Point offset = relative_offset(*fragment.box, {room.width, room.height});
  return at_side({offset.y, -offset.x, -offset.y, offset.x}, side) + 0.F;
}

float used_margin(const Fragment& fragment, int side, const Value& value) {
  const Box& box = *fragment.box;
  const bool takes_free_space = value.is("auto"_atom) && side % 2 == 1 && box.is_in_flow() &&
                                !box.is_inline_level && fragment.parent->box->kind == layout::BoxKind::Flow;
  if (!takes_free_space) return at_side(fragment.margin, side);
  const Rect room = fragment.parent->content_box();
  const layout::Point at = fragment.offset - relative_offset(box, {room.width, room.height});
  return at_side(distances(fragment.border_box().moved(at), room), side);
}

Value lengths(std::span<const float> sizes) {
  std::vector<Value> values;
  for (const float size : sizes) values.push_back(Value::px(size));
  return values.empty() ? Value::keyword("none"_atom) : Value::list(std::move(values));
}

Value matrix_function(const layout::Matrix& matrix) {
  std::vector<Value> numbers;
  for (const float entry : {matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f})
    numbers.push_back(Value::numeric(entry + 0.F));
  return Value::with_items(Value::Kind::Function, std::move(numbers), "matrix"_atom);
}

}  // namespace

std::optional<Value> used_value(Element& element, PseudoElement pseudo, const css::ComputedStyle& style,
                                Property property) {
  const Value& value = style[property];
  const Fragment* fragment =
      depends_on_layout(property, value, style) ? fragment_of(element, pseudo) : nullptr;
  if (!fragment) return std::nullopt;
  if (const auto side = side_of(property, Property::margin_top))
    return Value::px(used_margin(*fragment, *side, value));
  if (const auto side = side_of(property, Property::padding_top))
    return Value::px(at_side(fragment->padding, *side));
  if (const auto side = side_of(property, Property::top))
    return fragment->box->position == layout::Position::Sticky ? value
                                                               : Value::px(used_inset(*fragment, *side));
  if (property == Property::transform) return matrix_function(layout::matrix_of(value, fragment->size));
  if (property == Property::transform_origin) {
    const layout::Point origin = layout::transform_origin_of(style, fragment->size);
    return lengths(std::array{origin.x, origin.y});
  }
  if (property == Property::grid_template_columns || property == Property::grid_template_rows) {
    if (fragment->box->kind != layout::BoxKind::Grid) return std::nullopt;
    return lengths(property == Property::grid_template_rows ? fragment->flow->row_sizes
                                                            : fragment->flow->column_sizes);
  }
  if (fragment->kind == Fragment::Kind::Inline || fragment->kind == Fragment::Kind::Text ||
      fragment->box->is_split_inline)
    return std::nullopt;
  const Rect box =
      style[Property::box_sizing].is("border-box"_atom) ? fragment->border_box() : fragment->content_box();
  return Value::px(property == Property::width ? box.width : box.height);
}

}  // namespace skiff::web
