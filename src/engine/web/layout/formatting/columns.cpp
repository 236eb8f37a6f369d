#include "engine/web/layout/formatting/columns.h"

namespace skiff::web::layout {
namespace {

constexpr float max_count = 1000;

float gap_of(const Box& box, float available) {
  return std::max(0.F, resolve(box[Property::column_gap], available).value_or(box.style().font_size()));
}

std::optional<float> specified_count(const Box& box) {
  if (box[Property::column_count].is("auto"_atom)) return std::nullopt;
  return std::clamp(box.style().number(Property::column_count), 1.F, max_count);
}

// The tops and bottoms of the stretches that no cut may cross.
std::vector<std::pair<float, float>> unbreakable_rows(const std::vector<Fragment::Child>& children) {
  std::vector<std::pair<float, float>> rows;
  for (const auto& [offset, fragment] : children) {
    const float bottom = offset.y + fragment->size.height;
    if (rows.empty() || offset.y >= rows.back().second)
      rows.emplace_back(offset.y, bottom);
    else
      rows.back().second = std::max(rows.back().second, bottom);
  }
  return rows;
}

}  // namespace

Columns Columns::of(const Box& box, float available) {
  if (!box.is_formatting_root) return {1, available};
  std::optional<float> count = specified_count(box);
  const float gap = gap_of(box, available);
  if (const std::optional<float> width = resolve(box[Property::column_width], 0))
    count = std::clamp(std::floor((available + gap) / std::max(1.F, *width + gap)), 1.F,
                       count.value_or(max_count));
  if (!count) return {1, available};
  return {static_cast<int>(*count), std::max(0.F, snap((available + gap) / *count - gap)), gap};
}

WidthRange Columns::widen(const Box& box, WidthRange column) {
  const float count = box.is_formatting_root ? specified_count(box).value_or(1) : 1;
  if (count == 1) return column;
  return WidthRange{column.min * count, column.max * count} + gap_of(box, 0) * (count - 1);
}

float Columns::distribute(std::vector<Fragment::Child>& children, float top, float height) const {
  const std::vector<std::pair<float, float>> rows = unbreakable_rows(children);
  const auto cut = [&](float limit) {
    std::vector<float> starts{top};
    for (const auto& [row_top, row_bottom] : rows)
      if (row_bottom - starts.back() > limit && row_top > starts.back()) starts.push_back(row_top);
    return starts;
  };
  float too_short = 0;
  float enough = height;
  for (int i = 0; i < 24; ++i) {
    const float middle = (too_short + enough) / 2;
    (std::cmp_greater(cut(middle).size(), count) ? too_short : enough) = middle;
  }
  const std::vector<float> starts = cut(enough);
  float tallest = height - (starts.back() - top);
  for (auto& [offset, fragment] : children) {
    const auto column =
        std::max<ptrdiff_t>(0, std::ranges::upper_bound(starts, offset.y) - starts.begin() - 1);
    offset = offset + Point{column * (width + gap), top - starts[column]};
    tallest = std::max(tallest, offset.y + fragment->size.height - top);
  }
  return tallest;
}

}  // namespace skiff::web::layout
