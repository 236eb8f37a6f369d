#pragma once

#include "engine/web/dom/boundary_point.h"
#include "engine/web/layout/geometry.h"

// From points of the viewport to places for a caret, and back.
namespace skiff::web::layout {

// Only lines whose middle lies between these count.
struct LineRange {
  float top = -max_length;
  float bottom = max_length;
};

// The place in an element's text that is nearest to a point, on the nearest line. For a text field, the node
// is the field and the offset is in its value. Nothing if there is no such line.
std::optional<BoundaryPoint> text_position_at(Element& within, Point point, LineRange lines = {});
// It has no width.
std::optional<Rect> caret_rect(const BoundaryPoint& position);

}  // namespace skiff::web::layout
