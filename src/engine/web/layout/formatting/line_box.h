#pragma once

#include "engine/web/layout/formatting/fragment_builder.h"
#include "engine/web/layout/formatting/inline_content.h"

namespace skiff::web::layout {

// From a baseline.
struct LineExtent {
  float above = -max_length;
  float below = -max_length;

  float height() const { return std::max(0.F, above + below); }
  void include(LineExtent other, float raised_by = 0) {
    *this = {std::max(above, other.above + raised_by), std::max(below, other.below - raised_by)};
  }
};

float line_height_of(const ComputedStyle& style);
LineExtent strut_of(const ComputedStyle& style);
// The baseline that a box has when it stands on a line.
std::optional<float> inline_baseline_of(const Fragment& fragment);
// All of a text box, unbroken.
FragmentPtr make_text_fragment(Box& text);

struct LinePiece : Piece {
  FragmentPtr atomic;
};

// Aligns each line's pieces and turns them into fragments. https://drafts.csswg.org/css2/#line-height
class LineBoxes {
 public:
  LineBoxes(Box& block, const ContainingBlock& inner, bool has_bidi, FragmentBuilder& builder);

  float least_height() const { return strut_.height(); }
  // Returns the line's height, or nothing if it counts as empty. `is_last` is before a forced break too.
  std::optional<float> add_line(std::vector<LinePiece>& pieces, Point origin, float room, bool is_last);

 private:
  struct Item;

  void nest(Item& parent, std::span<const LinePiece> pieces, size_t& next, size_t depth);
  LineExtent align_vertically(Item& item, const ComputedStyle& parent);
  LineExtent extent_with_children(Item& item, LineExtent strut);
  void place_children(Item& parent, FragmentBuilder& builder, Point pen, float parent_top);
  FragmentPtr make_inline(Item& item, float& top);
  Atom text_align(bool is_last) const;

  Box& block_;
  const ContainingBlock& inner_;
  bool has_bidi_;
  FragmentBuilder& builder_;
  LineExtent strut_;
  // The inline boxes that go on from the last line, outermost first.
  std::vector<Box*> open_;

  // Of the current line.
  std::vector<Box*> continued_;
  std::vector<Item*> edge_aligned_;
  float space_stretch_ = 0;
  Rect line_;
};

}  // namespace skiff::web::layout
