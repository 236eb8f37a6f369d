#include "engine/web/layout/formatting/fragment_builder.h"

#include "engine/web/layout/formatting/absolute_layout.h"
#include "engine/web/layout/transform.h"

namespace skiff::web::layout {
namespace {

using Kind = Fragment::Kind;

// What a child shows, in its parent's coordinates.
Rect extent_of(const Fragment::Child& child) {
  const Fragment& fragment = *child.fragment;
  Rect extent = fragment.border_box();
  if (!fragment.children.empty()) {
    const Rect all = extent.united(fragment.overflow);
    if (!fragment.clips_x) extent = {all.x, extent.y, all.width, extent.height};
    if (!fragment.clips_y) extent = {extent.x, all.y, extent.width, all.height};
  }
  return (fragment.transform ? fragment.transform->map_bounds(extent) : extent).moved(child.offset);
}

}  // namespace

Point relative_offset(const Box& box, const ContainingBlock& containing) {
  if (box.position != Position::Relative) return {};
  const std::optional<float> left = resolve(box[Property::left], containing.width);
  const std::optional<float> right = resolve(box[Property::right], containing.width);
  const float bottom = resolve(box[Property::bottom], containing.height).value_or(0);
  return {right && (!left || box.is_rtl) ? -*right : left.value_or(0),
          resolve(box[Property::top], containing.height).value_or(-bottom)};
}

FragmentBuilder::FragmentBuilder(const Sizer& sizer, Kind kind) : fragment_(std::make_shared<Fragment>()) {
  Box& box = sizer.box();
  fragment_->kind = kind;
  fragment_->box = &box;
  fragment_->clips_x = box.clips_x;
  fragment_->clips_y = box.clips_y;
  fragment_->is_scroll_container = box.is_scroll_container || box.is_single_line_field;
  fragment_->is_rtl = box.is_rtl;
  fragment_->margin = sizer.margin;
  fragment_->border = sizer.border;
  fragment_->padding = sizer.padding;
}

FlowResult& FragmentBuilder::flow() {
  if (!fragment_->flow) fragment_->flow = std::make_shared<FlowResult>();
  return *fragment_->flow;
}

void FragmentBuilder::add(FragmentPtr child, Point offset, const ContainingBlock& containing) {
  offset = offset + relative_offset(*child->box, containing);
  fragment_->children.push_back({offset, std::move(child)});
}

void FragmentBuilder::add_placeholder(Box& child, const Rect& area, Point alignment) {
  auto placeholder = std::make_shared<Fragment>();
  placeholder->kind = Kind::Placeholder;
  placeholder->box = &child;
  placeholder->size = area.size();
  placeholder->flow = std::make_shared<FlowResult>(FlowResult{.static_alignment = alignment});
  fragment_->children.push_back({area.origin(), std::move(placeholder)});
}

void FragmentBuilder::note_baselines(std::optional<float> first, std::optional<float> last, float top) {
  if (first && !fragment_->baseline) fragment_->baseline = top + *first;
  if (last) fragment_->last_baseline = top + *last;
}

void FragmentBuilder::move_children_down(float distance) {
  for (Fragment::Child& child : fragment_->children) child.offset.y += distance;
  if (fragment_->baseline) *fragment_->baseline += distance;
  if (fragment_->last_baseline) *fragment_->last_baseline += distance;
}

bool FragmentBuilder::is_containing_block_of(const Box& positioned) const {
  if (fragment_->kind == Kind::Viewport) return true;
  const Box& box = *fragment_->box;
  return !positioned.is_in_top_layer && (box.contains_fixed || (positioned.position == Position::Absolute &&
                                                                box.position != Position::Static));
}

void FragmentBuilder::place_positioned() {
  std::vector<Fragment::Child>& children = fragment_->children;
  // The list grows, since a box placed here may hold fixed ones.
  for (size_t i = 0; i < children.size(); ++i) {
    if (children[i].fragment->kind != Kind::Placeholder && children[i].fragment->unplaced.empty()) continue;
    const Fragment::Child child = children[i];
    const auto place = [&](const FragmentPtr& placeholder, Point offset) {
      if (!is_containing_block_of(*placeholder->box))
        return fragment_->unplaced.push_back({offset, placeholder});
      const Rect area = area_of_positioned ? area_of_positioned(*placeholder->box, fragment_->padding_box())
                                           : fragment_->padding_box();
      children.push_back(layout_absolute(*placeholder, offset, area, fragment_->is_rtl));
    };
    if (child.fragment->kind == Kind::Placeholder) place(child.fragment, child.offset);
    for (const Fragment::Child& inner : child.fragment->unplaced)
      place(inner.fragment, child.offset + inner.offset);
  }
}

// https://drafts.csswg.org/css-overflow/#scrollable
void FragmentBuilder::measure_overflow() {
  Rect overflow = fragment_->padding_box();
  for (const Fragment::Child& child : fragment_->children) {
    const Fragment& fragment = *child.fragment;
    if (fragment.kind == Kind::Placeholder || fragment.box->source == Box::Source::Marker) continue;
    if (fragment_->kind == Kind::Viewport && fragment.box->position == Position::Fixed) continue;
    if (const Rect extent = extent_of(child); !extent.is_empty()) overflow = overflow.united(extent);
    if (fragment_->is_scroll_container && !fragment.box->is_out_of_flow()) {
      Edges around = fragment_->padding + fragment.margin;
      if (fragment_->box->kind == BoxKind::Flow && !fragment.box->is_inline_level &&
          fragment.margin.right > 0 && fragment.size.width <= fragment_->content_box().width)
        around.right = fragment_->padding.right;
      overflow = overflow.united(fragment.border_box().moved(child.offset).inset(-around));
    }
  }
  fragment_->overflow = overflow;
}

FragmentPtr FragmentBuilder::finish(Size size) {
  fragment_->size = {std::clamp(size.width, 0.F, max_length), std::clamp(size.height, 0.F, max_length)};
  place_positioned();
  measure_overflow();
  if (fragment_->box->has_transform) fragment_->transform = transform_of(fragment_->style(), fragment_->size);
  return std::move(fragment_);
}

}  // namespace skiff::web::layout
