#include "engine/web/layout/formatting/floats.h"

#include "engine/web/layout/formatting/layout_box.h"

namespace skiff::web::layout {

Floats::Band Floats::band_at(float top, float height) const {
  Band band{left_, right_};
  for (const auto& [rect, is_left] : all_) {
    if (rect.bottom() <= top || (rect.y > top && rect.y >= top + height) || rect.height <= 0) continue;
    if (is_left ? rect.right() <= left_ : rect.x >= right_) continue;
    if (is_left)
      band.left = std::max(band.left, rect.right());
    else
      band.right = std::min(band.right, rect.x);
    band.next_top = std::min(rect.bottom(), band.next_top.value_or(rect.bottom()));
  }
  return band;
}

float Floats::clearance(Atom clear) const {
  float bottom = -max_length;
  if (clear == "none"_atom) return bottom;
  for (const auto& [rect, is_left] : all_)
    if (clear != (is_left ? "right"_atom : "left"_atom)) bottom = std::max(bottom, rect.bottom());
  return bottom;
}

void Floats::place(Box& box, float top, const ContainingBlock& containing, FragmentBuilder& builder) {
  const Sizer sizer(box, containing);
  FragmentPtr fragment = layout_box(box, {sizer.used_width(*containing.width, false), containing});
  const Size size{fragment->size.width + sizer.margin.horizontal(),
                  fragment->size.height + sizer.margin.vertical()};
  top = std::max(
      {top, clearance(box.style().keyword(Property::clear)), all_.empty() ? top : all_.back().rect.y});
  Band band = band_at(top, size.height);
  for (; band.next_top && band.width() + fit_tolerance < size.width; band = band_at(top, size.height))
    top = *band.next_top;
  const bool is_left = box[Property::float_].is("left"_atom);
  const Rect rect{is_left ? band.left : band.right - size.width, top, size.width, size.height};
  all_.push_back({rect, is_left});
  builder.add(std::move(fragment), rect.origin() + Point{sizer.margin.left, sizer.margin.top}, containing);
}

std::vector<Exclusion> Floats::seen_from(Point child_origin) const {
  std::vector<Exclusion> seen;
  for (const auto& [rect, is_left] : all_)
    if (rect.bottom() > child_origin.y) seen.push_back({rect.moved(Point{} - child_origin), is_left});
  return seen;
}

void Floats::adopt(std::span<const Exclusion> floats, Point child_origin) {
  for (const auto& [rect, is_left] : floats) all_.push_back({rect.moved(child_origin), is_left});
}

}  // namespace skiff::web::layout
