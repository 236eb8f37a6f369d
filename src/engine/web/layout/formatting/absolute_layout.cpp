#include "engine/web/layout/formatting/absolute_layout.h"

#include "engine/web/layout/formatting/alignment.h"
#include "engine/web/layout/formatting/layout_box.h"

namespace skiff::web::layout {
namespace {

// The room that the insets leave on one axis, and where in it the box goes.
struct Slot {
  float start = 0;
  float size = 0;
  float alignment = 0;
  bool has_both_insets = false;

  float place(float margin_box_size, bool auto_start, bool auto_end, bool may_overflow_start) const {
    const float free = size - margin_box_size;
    if (!has_both_insets || (!auto_start && !auto_end)) return start + snap(free * alignment);
    if (!auto_start) return start;
    if (!auto_end) return start + free;
    return start + (free > 0 || may_overflow_start ? snap(free / 2) : free * alignment);
  }
};

Slot slot_between(const Value& start_inset, const Value& end_inset, float extent, float static_start,
                  float static_size, float static_alignment) {
  const std::optional<float> start = resolve(start_inset, extent);
  const std::optional<float> end = resolve(end_inset, extent);
  if (start || end)
    return {start.value_or(0), extent - start.value_or(0) - end.value_or(0), start ? 0.F : 1.F, start && end};
  const float anchor = static_start + static_size * static_alignment;
  if (static_alignment == 0) return {anchor, extent - anchor, 0};
  if (static_alignment == 1) return {0, anchor, 1};
  const float reach = std::min(anchor, extent - anchor);
  return {anchor - reach, 2 * reach, static_alignment};
}

}  // namespace

Fragment::Child layout_absolute(const Fragment& placeholder, Point offset, const Rect& area, bool is_rtl) {
  Box& box = *placeholder.box;
  const Point at = offset - area.origin();
  const Point alignment = placeholder.flow->static_alignment;
  Slot x = slot_between(box[Property::left], box[Property::right], area.width, at.x, placeholder.size.width,
                        alignment.x);
  Slot y = slot_between(box[Property::top], box[Property::bottom], area.height, at.y, placeholder.size.height,
                        alignment.y);
  const Alignment justify = Alignment::of(box[Property::justify_self]);
  const Alignment align = Alignment::of(box[Property::align_self]);
  if (x.has_both_insets) x.alignment = justify.fraction(is_rtl, is_rtl);
  if (y.has_both_insets) y.alignment = align.fraction();

  Constraints constraints{.containing = {area.width, area.height}};
  const Sizer sizer(box, constraints.containing);
  const bool can_stretch = box.kind != BoxKind::Replaced && box.kind != BoxKind::Table;
  const bool fills_width = can_stretch && x.has_both_insets && justify.stretches();
  if (can_stretch && y.has_both_insets && align.stretches() && sizer.is_auto(Property::height) &&
      !(sizer.has_ratio() && (fills_width || !sizer.is_auto(Property::width))))
    constraints.height = sizer.clamp_height(y.size - sizer.margin.vertical());
  constraints.width = sizer.used_width(x.size, fills_width, constraints.height);

  FragmentPtr fragment = layout_box(box, constraints);
  const float left =
      x.place(fragment->size.width + sizer.margin.horizontal(), sizer.is_auto(Property::margin_left),
              sizer.is_auto(Property::margin_right), false);
  const float top =
      y.place(fragment->size.height + sizer.margin.vertical(), sizer.is_auto(Property::margin_top),
              sizer.is_auto(Property::margin_bottom), true);
  return {area.origin() + Point{left + sizer.margin.left, top + sizer.margin.top}, std::move(fragment)};
}

}  // namespace skiff::web::layout
