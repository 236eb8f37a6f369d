#pragma once

#include "engine/web/layout/formatting/fragment_builder.h"

namespace skiff::web::layout {

// The floats that a block's content must avoid, in the block's coordinates.
// https://drafts.csswg.org/css2/#floats
class Floats {
 public:
  // The room between floats at some height.
  struct Band {
    float left;
    float right;
    // Where the room next grows; nothing if no float narrows it.
    std::optional<float> next_top;

    float width() const { return right - left; }
  };

  // `left` and `right` are the block's content edges.
  Floats(std::vector<Exclusion> inherited, float left, float right)
      : all_(std::move(inherited)), inherited_count_(all_.size()), left_(left), right_(right) {}

  bool empty() const { return all_.empty(); }
  Band band_at(float top, float height) const;
  // The lowest edge of the floats that a value of `clear` names.
  float clearance(Atom clear) const;
  // Lays a float out and adds it to the fragment, no higher than `top`.
  void place(Box& box, float top, const ContainingBlock& containing, FragmentBuilder& builder);

  std::vector<Exclusion> seen_from(Point child_origin) const;
  void adopt(std::span<const Exclusion> floats, Point child_origin);
  std::span<const Exclusion> added() const { return std::span(all_).subspan(inherited_count_); }

 private:
  std::vector<Exclusion> all_;
  size_t inherited_count_;
  float left_;
  float right_;
};

// Sums of widths may be off by this much.
inline constexpr float fit_tolerance = 1.F / 64;

}  // namespace skiff::web::layout
