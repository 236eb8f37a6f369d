#include "engine/web/geometry/caret_position.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/text_position.h"
#include "idl/caret_position_from_point_options.h"

namespace skiff::web {
namespace {

// A shadow tree's inside shows only to a caller who holds it, or one inside it.
std::optional<BoundaryPoint> position_at(Document& document, layout::Point point,
                                         std::span<ShadowRoot* const> known) {
  Element* hit = layout::hit_test(document, point.x, point.y);
  if (!hit) return std::nullopt;
  BoundaryPoint position = layout::text_position_at(*hit, point).value_or(BoundaryPoint{hit, 0});
  const auto shows = [&position](const ShadowRoot* root) {
    return contains_including_shadows(position.node->root(), *root);
  };
  while (position.node->is_in_shadow_tree() && std::ranges::none_of(known, shows)) {
    const Node& host = *position.node->root().parent_or_host();
    position = {host.parent_node(), host.index()};
  }
  return position;
}

}  // namespace

DOMRect* CaretPosition::get_client_rect() const {
  const std::optional<layout::Rect> rect = layout::caret_rect(point_);
  return rect ? js::make<DOMRect>(*rect) : nullptr;
}

void CaretPosition::Trace(js::Visitor* visitor) const {
  js::trace(visitor, point_);
  Wrappable::Trace(visitor);
}

CaretPosition* caret_position_from_point(Document& document, double x, double y,
                                         const CaretPositionFromPointOptions& options) {
  const std::optional<BoundaryPoint> position =
      position_at(document, {static_cast<float>(x), static_cast<float>(y)}, options.shadow_roots);
  return position ? js::make<CaretPosition>(*position) : nullptr;
}

Range* caret_range_from_point(Document& document, int32_t x, int32_t y) {
  std::optional<BoundaryPoint> position =
      position_at(document, {static_cast<float>(x), static_cast<float>(y)}, {});
  if (!position) return nullptr;
  // A range cannot reach into a field's value.
  if (const Node& node = *position->node; node.is_html("input"_atom) || node.is_html("textarea"_atom))
    position = {node.parent_node(), node.index()};
  return js::make<Range>(*position, *position);
}

}  // namespace skiff::web
