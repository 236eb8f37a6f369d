#pragma once

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {

// Gathers a fragment's children, and does what all formatting contexts share: relative and absolute
// positioning, the transform and the overflow.
class FragmentBuilder {
 public:
  explicit FragmentBuilder(const Sizer& sizer, Fragment::Kind kind = Fragment::Kind::Box);

  Fragment* operator->() { return fragment_.get(); }
  FlowResult& flow();

  // `containing` is for a relatively positioned child's percentages.
  void add(FragmentPtr child, Point offset, const ContainingBlock& containing = {});
  // For an absolutely positioned child. With no insets, it is aligned in `area`.
  void add_placeholder(Box& child, const Rect& area, Point alignment);
  // Takes a child's baselines as its own first one, unless it has one, and its last.
  void note_baselines(std::optional<float> first, std::optional<float> last, float top);
  void move_children_down(float distance);

  FragmentPtr finish(Size size);

  // A grid narrows the containing block of a positioned box to its grid area.
  std::function<Rect(const Box&, const Rect& padding_box)> area_of_positioned;

 private:
  bool is_containing_block_of(const Box& positioned) const;
  void place_positioned();
  void measure_overflow();

  std::shared_ptr<Fragment> fragment_;
};

// How far `position: relative` moves a box.
Point relative_offset(const Box& box, const ContainingBlock& containing);

}  // namespace skiff::web::layout
