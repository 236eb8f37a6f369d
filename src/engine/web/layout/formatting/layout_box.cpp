#include "engine/web/layout/formatting/layout_box.h"

#include "engine/web/layout/formatting/fragment_builder.h"

namespace skiff::web::layout {
namespace {

// A flex or grid item is measured and then stretched, in each of its parent's passes.
constexpr size_t max_results = 6;

FragmentPtr layout_replaced(Box& box, const Constraints& constraints) {
  const Sizer sizer(box, constraints.containing);
  FragmentBuilder builder(sizer, Fragment::Kind::Replaced);
  const float height = sizer.used_height(constraints, 0);
  if (box.element->is_html("input"_atom)) {
    // A colour well stands on its swatch, and other controls on their border.
    const bool is_well = box.element->attribute_or_empty("type"_atom) == "color";
    builder->baseline = builder->last_baseline = is_well ? height - sizer.frame().bottom - 4 : height;
  }
  return builder.finish({constraints.width, height});
}

FragmentPtr run_layout(Box& box, const Constraints& constraints) {
  switch (box.kind) {
    case BoxKind::Flex: return layout_flex(box, constraints);
    case BoxKind::Grid: return layout_grid(box, constraints);
    case BoxKind::Table: return layout_table(box, constraints);
    case BoxKind::Replaced: return layout_replaced(box, constraints);
    default: return layout_flow(box, constraints);
  }
}

// Imposing the height that it came to by itself changes nothing, unless something inside refers to it.
bool satisfies(const Box& box, const Constraints& known, const Fragment& result, const Constraints& wanted) {
  if (known == wanted) return true;
  return wanted.height == result.size.height && !known.height && known.width == wanted.width &&
         known.containing.width == wanted.containing.width && known.is_item == wanted.is_item &&
         known.content_shift == wanted.content_shift && known.floats == wanted.floats &&
         !box.has_height_dependents;
}

WidthRange measure_content(Box& box) {
  if (box.contains_width) return {};
  if (box.natural.width || box.kind == BoxKind::Replaced) {
    const float width =
        box.natural.width.value_or(box.natural.height.value_or(0) * box.natural.ratio.value_or(0));
    return {snap(width), snap(width)};
  }
  switch (box.kind) {
    case BoxKind::Flex: return flex_content_widths(box);
    case BoxKind::Grid: return grid_content_widths(box);
    case BoxKind::Table: return table_content_widths(box);
    default: return flow_content_widths(box);
  }
}

}  // namespace

FragmentPtr layout_box(Box& box, Constraints constraints) {
  if (!box.has_percent_height && !box.has_height_dependents) constraints.containing.height.reset();
  for (const auto& [known, result] : box.results)
    if (satisfies(box, known, *result, constraints)) return result;
  FragmentPtr result = run_layout(box, constraints);
  if (box.results.size() == max_results) box.results.erase(box.results.begin());
  box.results.emplace_back(std::move(constraints), result);
  return result;
}

WidthRange content_widths(Box& box) {
  if (!box.content_widths) {
    const WidthRange range = measure_content(box);
    const float min = std::clamp(range.min, 0.F, max_length);
    box.content_widths = {min, std::clamp(range.max, min, max_length)};
  }
  return *box.content_widths;
}

ContainingBlock containing_block_for_measuring(Box& box) {
  if (!box.has_height_dependents) return {};
  const Sizer sizer(box, {});
  return {std::nullopt, sizer.height().transform([&](float height) {
            return sizer.clamp_height(height) - sizer.frame().vertical();
          })};
}

}  // namespace skiff::web::layout
