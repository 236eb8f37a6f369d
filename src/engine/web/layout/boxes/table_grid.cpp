#include "engine/web/layout/boxes/table_grid.h"

#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {
namespace {

constexpr size_t max_columns = 8192;

size_t span_of(const Box& box, Atom attribute, int64_t least, int64_t most) {
  if (!box.node) return 1;
  const int64_t span = parse_html_integer(box.element->attribute_or_empty(attribute)).value_or(1);
  return span < least ? 1 : std::min(span, most);
}

void add_columns(TableGrid& grid, Box& box) {
  for (Box* column : box.children) add_columns(grid, *column);
  if (box.children.empty())
    grid.columns.resize(std::min(max_columns, grid.columns.size() + span_of(box, "span"_atom, 1, 1000)),
                        &box);
}

void add_group(TableGrid& grid, Box& group) {
  const size_t first = grid.rows.size();
  for (Box* row : group.children)
    if (row->kind == BoxKind::Row) grid.rows.push_back(row);
  const size_t end = grid.rows.size();
  grid.groups.push_back({&group, first, end - first});

  std::vector<size_t> free_from_row;
  for (size_t row = first; row < end; ++row) {
    size_t column = 0;
    for (Box* cell : grid.rows[row]->children) {
      while (column < free_from_row.size() && free_from_row[column] > row) ++column;
      if (!cell->is_cell || column == max_columns) continue;
      const size_t columns = std::min(span_of(*cell, "colspan"_atom, 1, 1000), max_columns - column);
      const size_t wanted_rows = span_of(*cell, "rowspan"_atom, 0, 65534);
      const size_t rows = wanted_rows == 0 ? end - row : std::min(wanted_rows, end - row);
      grid.cells.push_back({cell, row, column, rows, columns});
      free_from_row.resize(std::max(free_from_row.size(), column + columns));
      std::fill_n(free_from_row.begin() + column, columns, row + rows);
      grid.column_count = std::max(grid.column_count, column + 1);
      column += columns;
    }
  }
}

void set_collapsed_border(Box& box, const std::optional<Edges>& border) {
  if (std::exchange(box.collapsed_border, border) != border) box.forget_layout();
}

// The widest border on each edge wins, and the boxes on either side take half of it each.
// https://drafts.csswg.org/css-tables/#collapsed-style-overrides
class CollapsedBorders {
 public:
  CollapsedBorders(Box& table, const TableGrid& grid)
      : grid_(grid), across_(grid.rows.size() + 1), row_sides_(grid.rows.size()) {
    add_band(table, 0, grid.rows.size());
    for (const TableGrid::Group& group : grid.groups) add_band(*group.box, group.first_row, group.row_count);
    for (size_t row = 0; row < grid.rows.size(); ++row) add_band(*grid.rows[row], row, 1);
    for (const TableGrid::Cell& cell : grid.cells) add_cell(cell);

    Edges outer{across_.front() / 2, 0, across_.back() / 2, 0};
    for (const TableGrid::Cell& cell : grid.cells) {
      const Edges half = half_border_of(cell);
      set_collapsed_border(*cell.box, half);
      if (cell.row == 0) outer.top = std::max(outer.top, half.top);
      if (cell.row + cell.row_span == grid.rows.size()) outer.bottom = std::max(outer.bottom, half.bottom);
      if (cell.column == 0) outer.left = std::max(outer.left, half.left);
      if (cell.column + cell.column_span >= grid.column_count)
        outer.right = std::max(outer.right, half.right);
    }
    set_collapsed_border(table, outer);
  }

 private:
  static void widen(float& width, float to) { width = std::max(width, to); }
  static uint64_t key(size_t row, size_t column) { return row * (max_columns + 1) + column; }

  void add_band(const Box& box, size_t first, size_t count) {
    const Edges border = specified_border(box.style());
    widen(across_[first], border.top);
    widen(across_[first + count], border.bottom);
    for (Edges& sides : std::span(row_sides_).subspan(first, count)) {
      widen(sides.left, border.left);
      widen(sides.right, border.right);
    }
  }

  // A cell that spans is judged by its first row and column.
  void add_cell(const TableGrid::Cell& cell) {
    const Edges border = specified_border(cell.box->style());
    widen(above_[key(cell.row, cell.column)], border.top);
    widen(above_[key(cell.row + cell.row_span, cell.column)], border.bottom);
    widen(before_[key(cell.row, cell.column)], border.left);
    widen(before_[key(cell.row, cell.column + cell.column_span)], border.right);
  }

  Edges half_border_of(const TableGrid::Cell& cell) {
    const size_t end_row = cell.row + cell.row_span;
    const size_t end_column = cell.column + cell.column_span;
    const Edges& sides = row_sides_[cell.row];
    return {
        std::max(across_[cell.row], above_[key(cell.row, cell.column)]) / 2,
        std::max(end_column >= grid_.column_count ? sides.right : 0, before_[key(cell.row, end_column)]) / 2,
        std::max(across_[end_row], above_[key(end_row, cell.column)]) / 2,
        std::max(cell.column == 0 ? sides.left : 0, before_[key(cell.row, cell.column)]) / 2};
  }

  const TableGrid& grid_;
  std::vector<float> across_;
  std::vector<Edges> row_sides_;
  std::unordered_map<uint64_t, float> above_;
  std::unordered_map<uint64_t, float> before_;
};

}  // namespace

void build_table_grid(Box& table) {
  auto grid = std::make_shared<TableGrid>();
  std::vector<Box*> groups;
  for (Box* child : table.children) {
    if (child->kind == BoxKind::RowGroup) groups.push_back(child);
    if (child->kind == BoxKind::Column || child->kind == BoxKind::ColumnGroup) add_columns(*grid, *child);
  }
  const auto display = [](const Box* box) { return box->style().display(); };
  if (const auto header = std::ranges::find(groups, "table-header-group"_atom, display);
      header != groups.end())
    std::rotate(groups.begin(), header, header + 1);
  if (const auto footer = std::ranges::find(groups, "table-footer-group"_atom, display);
      footer != groups.end())
    std::rotate(footer, footer + 1, groups.end());
  for (Box* group : groups) add_group(*grid, *group);

  // Columns in which nothing begins take no room.
  grid->column_count = std::max(grid->column_count, grid->columns.size());
  for (TableGrid::Cell& cell : grid->cells)
    cell.column_span = std::min(cell.column_span, grid->column_count - cell.column);

  if (table[Property::border_collapse].is("collapse"_atom)) {
    const CollapsedBorders borders(table, *grid);
  } else {
    const std::span<const Value> spacing = table[Property::border_spacing].words();
    grid->spacing = {resolve(spacing.front(), 0).value_or(0), resolve(spacing.back(), 0).value_or(0)};
    table.collapsed_border.reset();
    for (const TableGrid::Cell& cell : grid->cells) set_collapsed_border(*cell.box, std::nullopt);
  }
  table.table_grid = std::move(grid);
}

}  // namespace skiff::web::layout
