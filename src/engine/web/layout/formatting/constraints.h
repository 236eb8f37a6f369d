#pragma once

#include "engine/web/layout/fragment.h"

namespace skiff::web::layout {

// What percentages refer to. A side is absent while it depends on the content.
struct ContainingBlock {
  std::optional<float> width;
  std::optional<float> height;

  bool operator==(const ContainingBlock&) const = default;
};

// A float's margin box.
struct Exclusion {
  Rect rect;
  bool is_left = true;

  bool operator==(const Exclusion&) const = default;
};

// All that a box's layout depends on besides the box. Sizes are of the border box.
struct Constraints {
  // The parent always decides it.
  float width = 0;
  ContainingBlock containing;
  // If the parent has decided it.
  std::optional<float> height;
  // Children's percentages do not resolve against `height`.
  bool is_height_indefinite = false;
  // The parent wants the content's height, whatever `height` and its limits say.
  bool measures_content = false;
  // Margins, floats and percentages stop here, as in a flex item.
  bool is_item = false;
  // How far a table cell's content moves down to meet its row's baseline.
  float content_shift = 0;
  // Those beside or below the box's top, in its coordinates.
  std::vector<Exclusion> floats;

  bool operator==(const Constraints&) const = default;
};

// The min-content and max-content widths.
struct WidthRange {
  float min = 0;
  float max = 0;

  float fit(float available) const { return std::max(min, std::min(max, available)); }
  WidthRange operator+(float extra) const { return {min + extra, max + extra}; }
  void include(WidthRange other) { *this = {std::max(min, other.min), std::max(max, other.max)}; }
};

// Adjoining margins. https://drafts.csswg.org/css2/#collapsing-margins
struct CollapsedMargin {
  float positive = 0;
  float negative = 0;

  void add(float margin) { add({std::max(margin, 0.F), std::min(margin, 0.F)}); }
  void add(CollapsedMargin other) {
    *this = {std::max(positive, other.positive), std::min(negative, other.negative)};
  }
  float sum() const { return positive + negative; }
  bool operator==(const CollapsedMargin&) const = default;
};

// What a fragment's parent needs to know besides its size.
struct FlowResult {
  // Its children's margins that reach outside it.
  CollapsedMargin top;
  CollapsedMargin bottom;
  bool collapses_through = false;
  // The floats placed inside it, which what follows must avoid.
  std::vector<Exclusion> floats;
  // Of a placeholder: where in it the box goes, from 0 to 1 on each axis.
  Point static_alignment;
  // Of a grid.
  std::vector<float> column_sizes;
  std::vector<float> row_sizes;
};

}  // namespace skiff::web::layout
