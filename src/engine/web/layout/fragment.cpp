#include "engine/web/layout/fragment.h"

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {
namespace {

using Kind = Fragment::Kind;

// How far a sticky box moves along one axis. Each pair is a start and an end.
float stick(std::pair<float, float> own, std::pair<float, float> view, std::pair<float, float> limits,
            std::optional<float> start_inset, std::optional<float> end_inset) {
  float shift = 0;
  if (end_inset)
    shift = std::min(0.F, std::max(view.second - *end_inset - own.second, limits.first - own.first));
  if (start_inset && view.first + *start_inset > own.first + shift)
    shift = std::max(
        shift, std::min(view.first + *start_inset - own.first, std::max(0.F, limits.second - own.second)));
  return shift;
}

// `clip` applies to absolutely positioned boxes alone.
std::optional<Rect> css_clip(const Fragment& fragment) {
  if (!fragment.box->is_out_of_flow()) return std::nullopt;
  std::span<const Value> sides = fragment.style()[Property::clip].items();
  if (sides.size() == 1) sides = sides.front().words();
  if (sides.size() != 4) return std::nullopt;
  return Rect::between(resolve(sides[3], 0).value_or(0), resolve(sides[0], 0).value_or(0),
                       resolve(sides[1], 0).value_or(fragment.size.width),
                       resolve(sides[2], 0).value_or(fragment.size.height));
}

}  // namespace

Fragment::~Fragment() {
  for (const Child& child : children)
    if (child.fragment->parent == this) child.fragment->parent = nullptr;
}

Node* Fragment::node() const { return box->node; }
Element* Fragment::element() const { return box->element; }
const css::ComputedStyle& Fragment::style() const { return box->style(); }
Point Fragment::scroll_offset() const { return box->scroll_offset; }

std::vector<Glyph> Fragment::glyphs() const {
  std::vector<Glyph> shaped = font().shape(text, is_rtl);
  float stretch = 0;
  for (Glyph& glyph : shaped) {
    glyph.x += stretch;
    if (text[glyph.cluster] != ' ') continue;
    glyph.advance += space_stretch;
    stretch += space_stretch;
  }
  return shaped;
}

// https://drafts.csswg.org/css-position/#stickypos-insets
Point sticky_offset(const Fragment& fragment) {
  if (fragment.box->position != Position::Sticky) return {};
  // All in the coordinates of the ancestor that the walk has reached.
  Rect own = fragment.border_box().moved(fragment.offset);
  std::optional<Rect> limits;
  const Fragment* above = fragment.parent;
  for (;; above = above->parent) {
    const bool is_block = above->kind != Kind::Inline && above->box->kind < BoxKind::RowGroup &&
                          !above->box->is_split_inline &&
                          (!above->box->is_anonymous() || above->is_scroll_container);
    if (!limits && is_block)
      limits = (above->is_scroll_container ? above->overflow.inset(above->padding) : above->content_box())
                   .inset(fragment.margin);
    if (above->is_scroll_container) break;
    if (above->box->position == Position::Fixed && above->parent->kind == Kind::Viewport) return {};
    own = own.moved(above->offset);
    if (limits) limits = limits->moved(above->offset);
  }
  const Rect view = above->content_box().moved(above->scroll_offset());
  const Rect bounds = limits.value_or(own);
  const Box& box = *fragment.box;
  return {stick({own.x, own.right()}, {view.x, view.right()}, {bounds.x, bounds.right()},
                resolve(box[Property::left], view.width), resolve(box[Property::right], view.width)),
          stick({own.y, own.bottom()}, {view.y, view.bottom()}, {bounds.y, bounds.bottom()},
                resolve(box[Property::top], view.height), resolve(box[Property::bottom], view.height))};
}

bool scrolls_with_parent(const Fragment& child) {
  return child.box->position != Position::Fixed || child.parent->kind != Kind::Viewport;
}

Rect overflow_clip_of(const Fragment& fragment) {
  // A field's text does not run into its padding.
  const Rect edge = fragment.box->is_single_line_field ? fragment.content_box() : fragment.padding_box();
  Rect clip = Rect::everything();
  if (fragment.clips_x) clip = {edge.x, clip.y, edge.width, clip.height};
  if (fragment.clips_y) clip = {clip.x, fragment.border.top, clip.width, fragment.padding_box().height};
  return clip;
}

Placement placement_of_child(const Fragment& child, const Placement& of_parent) {
  const Fragment& parent = *child.parent;
  Placement placement = of_parent;
  if (parent.clips_x || parent.clips_y) {
    placement.clip = placement.clip.intersection(of_parent.to_viewport.map_bounds(overflow_clip_of(parent)));
    placement.clipped_by = &parent;
  }
  const Point scrolled = scrolls_with_parent(child) ? parent.scroll_offset() : Point();
  placement.to_viewport = placement.to_viewport.translated(child.offset + sticky_offset(child) - scrolled);
  if (child.transform) placement.to_viewport = placement.to_viewport * *child.transform;
  if (const std::optional<Rect> clip = css_clip(child))
    placement.clip = placement.clip.intersection(placement.to_viewport.map_bounds(*clip));
  return placement;
}

Placement placement_of(const Fragment& fragment) {
  return fragment.parent ? placement_of_child(fragment, placement_of(*fragment.parent)) : Placement();
}

}  // namespace skiff::web::layout
