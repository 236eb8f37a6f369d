#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/layout/formatting/sizer.h"
#include "engine/web/layout/paint_order.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/svg_shapes.h"

namespace skiff::web::layout {
namespace {

bool is_inside_corners(const Fragment& fragment, Point point) {
  const auto [width, height] = fragment.size;
  for (int corner = 0; corner < 4; ++corner) {
    const auto property =
        static_cast<Property>(std::to_underlying(Property::border_top_left_radius) + corner);
    const std::span<const Value> radii = fragment.style()[property].words();
    Size radius{resolve(radii.front(), width).value_or(0), resolve(radii.back(), height).value_or(0)};
    if (radius.width <= 0 || radius.height <= 0) continue;
    const float scale = std::min({1.F, width / 2 / radius.width, height / 2 / radius.height});
    const float x = 1 - (corner == 0 || corner == 3 ? point.x : width - point.x) / (radius.width * scale);
    const float y = 1 - (corner < 2 ? point.y : height - point.y) / (radius.height * scale);
    if (x > 0 && y > 0 && x * x + y * y > 1) return false;
  }
  return true;
}

bool is_inert(const Element& element) {
  for (const Node* node = &element; node && node->is_element(); node = flat_parent(*node)) {
    if (node->as_element()->has_attribute("inert"_atom)) return true;
    if (node->as_element()->has_state(ElementState::Modal)) break;
  }
  return false;
}

bool is_hit(const PaintItem& item, Point point) {
  const Fragment& fragment = *item.fragment;
  // Rows are hit through their cells.
  if (fragment.style()[Property::pointer_events].is("none"_atom) || fragment.box->kind >= BoxKind::RowGroup)
    return false;
  const std::optional<Matrix> to_local = item.placement.to_viewport.inverse();
  if (!to_local) return false;
  const Point local = to_local->map(point);
  return fragment.border_box().contains(local) &&
         (fragment.kind == Fragment::Kind::Text || is_inside_corners(fragment, local)) &&
         !is_inert(*fragment.element());
}

}  // namespace

std::vector<Element*> hit_test_all(Document& document, float x, float y) {
  const Fragment* viewport = update_layout(document);
  if (!viewport || !viewport->border_box().contains({x, y})) return {};
  std::vector<Element*> hits;
  std::unordered_set<Element*> seen;
  const auto add = [&](Element* element) {
    if (element && seen.insert(element).second) hits.push_back(element);
  };
  const std::vector<PaintItem> items = paint_order(document, Point{x, y});
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    // What is under a modal dialog is inert.
    const bool is_backdrop = item->kind == PaintItem::Kind::Backdrop;
    const Element& element = *item->fragment->element();
    if (item->kind == PaintItem::Kind::Content && item->fragment->kind == Fragment::Kind::Replaced &&
        !element.is_html_element() && !is_inert(element))
      for (Element* shape : svg_shapes_at(*item->fragment, {x, y})) add(shape);
    if (is_backdrop || is_hit(*item, {x, y})) add(item->fragment->element());
    if (is_backdrop) break;
  }
  add(document.document_element());
  return hits;
}

Element* hit_test(Document& document, float x, float y) {
  const std::vector<Element*> hits = hit_test_all(document, x, y);
  return hits.empty() ? nullptr : hits.front();
}

}  // namespace skiff::web::layout
