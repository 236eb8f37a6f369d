#pragma once

#include "engine/web/dom/range.h"
#include "engine/web/geometry/dom_rect.h"

namespace skiff::web {

struct CaretPositionFromPointOptions;

// https://drafts.csswg.org/cssom-view/#the-caretposition-interface
class CaretPosition final : public js::Wrappable {
  SKIFF_INTERFACE(CaretPosition);

 public:
  explicit CaretPosition(const BoundaryPoint& point) : point_(point) {}

  Node& offset_node() const { return *point_.node; }
  uint32_t offset() const { return point_.offset; }
  DOMRect* get_client_rect() const;
  void Trace(js::Visitor* visitor) const override;

 private:
  BoundaryPoint point_;
};

CaretPosition* caret_position_from_point(Document& document, double x, double y,
                                         const CaretPositionFromPointOptions& options);
Range* caret_range_from_point(Document& document, int32_t x, int32_t y);

}  // namespace skiff::web
