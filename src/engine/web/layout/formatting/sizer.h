#pragma once

#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

// Lengths are multiples of 1/64 px, as in other browsers, so that sums are exact.
inline float snap(float length) {
  return std::isnan(length) ? 0
                            : static_cast<int64_t>(std::clamp(length, -max_length, max_length) * 64) / 64.F;
}
inline float snap_up(float length) { return snap(std::ceil(length * 64 - 0.01F) / 64); }

inline std::optional<float> resolve(const Value& length, std::optional<float> percent_basis) {
  if (length.is(css::Unit::Px)) return snap(length.number);
  return length.kind == Value::Kind::Keyword ? std::nullopt : length.to_px(percent_basis).transform(snap);
}

Edges specified_border(const ComputedStyle& style);

// Resolves a box's edges and size properties. Sizes are of the border box; `auto` margins count as 0.
// https://drafts.csswg.org/css-sizing/
class Sizer {
 public:
  Sizer(Box& box, const ContainingBlock& containing);

  Box& box() const { return *box_; }
  Edges frame() const { return border + padding; }
  bool is_auto(Property property) const { return !has_no_sizes_ && (*style_)[property].is("auto"_atom); }

  // `available` is the room for the margin box. Nothing for `auto`, `none` and unresolved percentages.
  std::optional<float> width_from(const Value& value, std::optional<float> available) const;
  std::optional<float> width(Property property, std::optional<float> available) const;
  std::optional<float> height_from(const Value& value) const;
  std::optional<float> height(Property property = Property::height) const;
  float clamp_width(float width, std::optional<float> available) const;
  float clamp_height(float height) const;

  // With `fills`, an `auto` width takes all the room. `known_height` is one that the parent imposes.
  float used_width(float available, bool fills, std::optional<float> known_height = std::nullopt) const;
  // The content's widths, or what the aspect ratio makes of the height.
  WidthRange automatic_widths(std::optional<float> known_height = std::nullopt) const;
  // What its margin box adds to its parent's content widths.
  WidthRange contribution() const;

  bool has_ratio() const { return ratio_.has_value(); }
  std::optional<float> width_by_ratio(std::optional<float> height) const;
  std::optional<float> height_by_ratio(float width) const;
  // The height, if it is known before the content is laid out.
  std::optional<float> known_height(const Constraints& constraints) const;
  // `content_height` is of the content box.
  float used_height(const Constraints& constraints, float content_height) const;
  // The containing block of its children.
  ContainingBlock inner(const Constraints& constraints) const;

  Edges margin;
  Edges border;
  Edges padding;

 private:
  void read_ratio();
  float to_border_box(float size, float frame) const;
  bool is_compressible() const;

  Box* box_;
  const ComputedStyle* style_;
  ContainingBlock containing_;
  std::optional<float> ratio_;
  bool is_border_box_ = false;
  bool ratio_is_of_border_box_ = false;
  bool has_no_sizes_ = false;
};

}  // namespace skiff::web::layout
