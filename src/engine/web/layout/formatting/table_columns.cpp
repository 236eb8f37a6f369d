#include "engine/web/layout/formatting/table_columns.h"

#include "engine/web/layout/formatting/layout_box.h"

namespace skiff::web::layout {
namespace {

using Column = TableColumns::Column;

// What a table with a column of 100% asks for.
constexpr float unbounded_width = 1000000;

void merge(Column& column, const Column& cell) {
  column.min = std::max(column.min, cell.min);
  if (column.is_constrained == cell.is_constrained)
    column.max = std::max(column.max, cell.max);
  else if (cell.is_constrained)
    column.max = cell.max;
  column.max = std::max(column.max, column.min);
  column.percent = std::max(column.percent, cell.percent);
  column.is_constrained |= cell.is_constrained;
}

float sum(std::span<const float> widths) { return std::ranges::fold_left(widths, 0.F, std::plus()); }

// It goes to the first of these groups that has any weight.
void add_excess(std::span<const Column> columns, std::vector<float>& widths, float excess) {
  using Weight = float (*)(const Column&);
  constexpr auto weights = std::to_array<Weight>({
      [](const Column& column) { return column.is_constrained || column.percent > 0 ? 0 : column.max; },
      [](const Column& column) { return column.is_constrained || column.percent > 0 ? 0 : 1.F; },
      [](const Column& column) { return column.percent > 0 ? 0 : column.max; },
      [](const Column& column) { return column.percent; },
      [](const Column&) { return 1.F; },
  });
  for (const Weight weight : weights) {
    float total = 0;
    for (const Column& column : columns) total += weight(column);
    if (total <= 0) continue;
    for (size_t i = 0; i < columns.size(); ++i) widths[i] += excess * weight(columns[i]) / total;
    return;
  }
}

// Each guess gives more columns their wish. The answer lies between two of them.
std::vector<float> share_width(std::span<const Column> columns, float room) {
  std::vector<float> previous;
  for (int guess = 0; guess < 4; ++guess) {
    std::vector<float> widths;
    for (const Column& column : columns) {
      if (column.percent > 0 && guess > 0)
        widths.push_back(std::max(column.min, column.percent * room / 100));
      else
        widths.push_back(guess == 3 || (guess == 2 && column.is_constrained) ? column.max : column.min);
    }
    if (sum(widths) >= room) {
      const float share = guess == 0 ? 1 : (room - sum(previous)) / (sum(widths) - sum(previous));
      for (size_t i = 0; i < previous.size(); ++i) widths[i] = std::lerp(previous[i], widths[i], share);
      return widths;
    }
    previous = std::move(widths);
  }
  add_excess(columns, previous, room - sum(previous));
  return previous;
}

}  // namespace

TableColumns::TableColumns(Box& table)
    : columns_(table.table_grid->column_count),
      spacing_(table.table_grid->spacing.width),
      is_fixed_(table[Property::table_layout].is("fixed"_atom) && !table[Property::width].is("auto"_atom)) {
  const TableGrid& grid = *table.table_grid;
  for (size_t i = 0; i < grid.columns.size(); ++i) columns_[i] = measure(*grid.columns[i]);
  std::vector<TableGrid::Cell> spanning;
  for (const TableGrid::Cell& cell : grid.cells) {
    Column& column = columns_[cell.column];
    if (is_fixed_ && (cell.row > 0 || column.is_constrained || column.percent > 0)) continue;
    if (cell.column_span == 1)
      merge(column, measure(*cell.box));
    else
      spanning.push_back(cell);
  }
  std::ranges::stable_sort(spanning, {}, &TableGrid::Cell::column_span);
  for (const TableGrid::Cell& cell : spanning) add_spanning(cell);

  float percent_left = 100;
  for (Column& column : columns_) {
    column.percent = std::min(column.percent, percent_left);
    percent_left -= column.percent;
  }
}

Column TableColumns::measure(Box& box) const {
  const Sizer sizer(box, {});
  const Value& width = box[Property::width];
  const std::optional<float> specified =
      box.is_cell ? sizer.width(Property::width, std::nullopt) : resolve(width, std::nullopt);
  Column column{
      .percent = width.is(css::Unit::Percent) ? static_cast<float>(std::min(width.number, 100.0)) : 0,
      .is_constrained = specified.has_value()};
  if (is_fixed_) {
    column.min = column.max = specified.value_or(0);
    return column;
  }
  const WidthRange content = box.is_cell ? sizer.automatic_widths() : WidthRange();
  column.min = sizer.clamp_width(content.min, std::nullopt);
  column.max = std::max(column.min, sizer.clamp_width(specified.value_or(content.max), std::nullopt));
  return column;
}

void TableColumns::add_spanning(const TableGrid::Cell& cell) {
  const std::span<Column> columns = std::span(columns_).subspan(cell.column, cell.column_span);
  const Column own = measure(*cell.box);
  const float between = spacing_ * (columns.size() - 1);
  float percent = own.percent;
  for (const Column& column : columns) percent -= column.percent;
  const auto without_percent = std::ranges::count(columns, 0.F, &Column::percent);
  const std::vector<float> mins = share_width(columns, own.min - between);
  const std::vector<float> maxes = share_width(columns, own.max - between);
  for (size_t i = 0; i < columns.size(); ++i) {
    Column& column = columns[i];
    column.min = std::max(column.min, mins[i]);
    column.max = std::max({column.max, column.min, maxes[i]});
    column.is_constrained |= is_fixed_ && own.is_constrained;
    if (percent > 0 && column.percent == 0) column.percent = percent / without_percent;
  }
}

WidthRange TableColumns::content_widths() const {
  WidthRange range;
  float for_percentages = 0;
  float others = 0;
  float percent_left = 100;
  for (const Column& column : columns_) {
    range = {range.min + column.min, range.max + column.max};
    percent_left -= column.percent;
    if (column.percent > 0)
      for_percentages = std::max(for_percentages, column.max * 100 / column.percent);
    else
      others += column.max;
  }
  if (others > 0) others = percent_left > 0 ? others * 100 / percent_left : unbounded_width;
  range.max = std::max(range.max, std::min(unbounded_width, std::max(for_percentages, others)));
  return WidthRange{snap_up(range.min), snap_up(range.max)} + all_spacing();
}

std::vector<float> TableColumns::distribute(float content_width) const {
  std::vector<float> widths = share_width(columns_, content_width - all_spacing());
  for (float& width : widths) width = snap(width + 1.F / 128);
  return widths;
}

}  // namespace skiff::web::layout
