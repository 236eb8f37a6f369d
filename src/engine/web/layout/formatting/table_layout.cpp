// A table and its captions are one box. https://drafts.csswg.org/css-tables/#layout

#include "engine/web/layout/formatting/fragment_builder.h"
#include "engine/web/layout/formatting/layout_box.h"
#include "engine/web/layout/formatting/table_columns.h"

namespace skiff::web::layout {
namespace {

bool aligns_by_baseline(const Box& cell) {
  const Value& align = cell[Property::vertical_align];
  return !align.is("top"_atom) && !align.is("middle"_atom) && !align.is("bottom"_atom);
}

class TableLayout {
 public:
  TableLayout(Box& table, const Constraints& constraints)
      : table_(table),
        grid_(*table.table_grid),
        constraints_(constraints),
        sizer_(table, constraints.containing),
        inner_(sizer_.inner(constraints)),
        builder_(sizer_),
        rows_(grid_.rows.size()),
        column_starts_{0} {
    for (const float width : TableColumns(table).distribute(*inner_.width))
      column_starts_.push_back(column_starts_.back() + width + grid_.spacing.width);
    row_width_ = grid_.column_count == 0 ? *inner_.width : width_of(0, grid_.column_count);
  }

  FragmentPtr run() {
    const float top = add_captions("top"_atom, 0);
    measure_rows();
    const float natural = rows_.empty() ? 0 : height_of(0, rows_.size()) + 2 * grid_.spacing.height;
    const float wanted = sizer_.used_height(constraints_, natural) - sizer_.frame().vertical() -
                         (constraints_.height ? top : 0);
    if (wanted > natural) stretch_rows(wanted - natural);

    const Point origin{sizer_.frame().left + (grid_.column_count == 0 ? 0 : grid_.spacing.width),
                       top + sizer_.frame().top + (rows_.empty() ? 0 : grid_.spacing.height)};
    float y = origin.y;
    for (const TableGrid::Group& group : grid_.groups) {
      builder_.add(make_group(group), {origin.x, y});
      if (group.row_count > 0) y += height_of(group.first_row, group.row_count) + grid_.spacing.height;
    }
    if (!rows_.empty())
      builder_.note_baselines(rows_.front().baseline.value_or(rows_.front().height), std::nullopt, origin.y);
    add_placeholders(table_, builder_);
    const float bottom = top + std::max(natural, wanted) + sizer_.frame().vertical();
    return builder_.finish({constraints_.width, add_captions("bottom"_atom, bottom)});
  }

 private:
  struct Row {
    float height = 0;
    std::optional<float> baseline;
    bool has_specified_height = false;
  };

  float width_of(size_t first, size_t count) const {
    return column_starts_[first + count] - column_starts_[first] - grid_.spacing.width;
  }

  float height_of(size_t first, size_t count) const {
    float height = count == 0 ? 0 : -grid_.spacing.height;
    for (const Row& row : std::span(rows_).subspan(first, count)) height += row.height + grid_.spacing.height;
    return height;
  }

  float add_captions(Atom side, float y) {
    const ContainingBlock containing{constraints_.width};
    for (Box* child : table_.children) {
      if (!child->is_caption || !(*child)[Property::caption_side].is(side)) continue;
      const Sizer sizer(*child, containing);
      FragmentPtr fragment = layout_box(*child, {sizer.used_width(constraints_.width, true), containing});
      const Point offset{sizer.margin.left, y + sizer.margin.top};
      y += fragment->size.height + sizer.margin.vertical();
      builder_.add(std::move(fragment), offset, containing);
    }
    return y;
  }

  static void add_placeholders(const Box& parent, FragmentBuilder& builder) {
    for (Box* child : parent.children)
      if (child->is_out_of_flow()) builder.add_placeholder(*child, {}, {});
  }

  Constraints constraints_of(const TableGrid::Cell& cell) const {
    return {.width = width_of(cell.column, cell.column_span),
            .containing = {row_width_},
            .measures_content = true};
  }

  float shift_of(const TableGrid::Cell& cell, const Fragment& measured) const {
    return aligns_by_baseline(*cell.box) && measured.baseline ? *rows_[cell.row].baseline - *measured.baseline
                                                              : 0;
  }

  void measure_rows() {
    for (size_t i = 0; i < rows_.size(); ++i) {
      const std::optional<float> height = resolve((*grid_.rows[i])[Property::height], inner_.height);
      rows_[i] = {.height = height.value_or(0), .has_specified_height = height.has_value()};
    }
    for (const TableGrid::Cell& cell : grid_.cells) {
      measured_.push_back(layout_box(*cell.box, constraints_of(cell)));
      if (aligns_by_baseline(*cell.box))
        rows_[cell.row].baseline = std::max(rows_[cell.row].baseline, measured_.back()->baseline);
    }
    for (const bool spanning : {false, true})
      for (size_t i = 0; i < grid_.cells.size(); ++i)
        if ((grid_.cells[i].row_span > 1) == spanning) make_room_for(grid_.cells[i], *measured_[i]);
  }

  void make_room_for(const TableGrid::Cell& cell, const Fragment& measured) {
    const std::optional<float> specified = Sizer(*cell.box, {row_width_}).height();
    const float needed = std::max(measured.size.height + shift_of(cell, measured), specified.value_or(0));
    const std::span<Row> rows = std::span(rows_).subspan(cell.row, cell.row_span);
    const float lacking = needed - height_of(cell.row, cell.row_span);
    if (rows.size() == 1) rows.front().has_specified_height |= specified.has_value();
    if (lacking > 0) grow(rows, lacking);
  }

  // In proportion to their heights, sparing those that have a height of their own if it can.
  static void grow(std::span<Row> rows, float extra) {
    const bool spares = !std::ranges::all_of(rows, &Row::has_specified_height);
    const auto grows = [spares](const Row& row) { return !spares || !row.has_specified_height; };
    float total = 0;
    for (const Row& row : rows) total += grows(row) ? row.height : 0;
    const auto count = std::ranges::count_if(rows, grows);
    for (Row& row : rows)
      if (grows(row)) row.height += snap(total > 0 ? extra * (row.height / total) : extra / count);
  }

  void stretch_rows(float extra) {
    const auto body = std::ranges::find_if(grid_.groups, [](const TableGrid::Group& group) {
      return group.row_count > 0 && group.box->style().display() == "table-row-group"_atom;
    });
    grow(body == grid_.groups.end() ? std::span(rows_)
                                    : std::span(rows_).subspan(body->first_row, body->row_count),
         extra);
  }

  FragmentPtr make_row(size_t row) {
    FragmentBuilder builder(Sizer(*grid_.rows[row], inner_));
    for (; next_cell_ < grid_.cells.size() && grid_.cells[next_cell_].row == row; ++next_cell_) {
      const TableGrid::Cell& cell = grid_.cells[next_cell_];
      Constraints constraints = constraints_of(cell);
      constraints.measures_content = false;
      constraints.height = height_of(row, cell.row_span);
      constraints.is_height_indefinite = !rows_[row].has_specified_height && !inner_.height;
      constraints.content_shift = shift_of(cell, *measured_[next_cell_]);
      const float x = column_starts_[cell.column];
      builder.add(layout_box(*cell.box, constraints),
                  {table_.is_rtl ? row_width_ - x - constraints.width : x, 0});
    }
    add_placeholders(*grid_.rows[row], builder);
    return builder.finish({row_width_, rows_[row].height});
  }

  FragmentPtr make_group(const TableGrid::Group& group) {
    FragmentBuilder builder(Sizer(*group.box, inner_));
    float y = 0;
    for (size_t row = group.first_row; row < group.first_row + group.row_count; ++row) {
      builder.add(make_row(row), {0, y});
      y += rows_[row].height + grid_.spacing.height;
    }
    add_placeholders(*group.box, builder);
    return builder.finish({row_width_, height_of(group.first_row, group.row_count)});
  }

  Box& table_;
  const TableGrid& grid_;
  const Constraints& constraints_;
  const Sizer sizer_;
  const ContainingBlock inner_;
  FragmentBuilder builder_;
  std::vector<Row> rows_;
  std::vector<float> column_starts_;
  float row_width_ = 0;
  // Each cell at the height of its content.
  std::vector<FragmentPtr> measured_;
  size_t next_cell_ = 0;
};

}  // namespace

FragmentPtr layout_table(Box& box, const Constraints& constraints) {
  return TableLayout(box, constraints).run();
}

WidthRange table_content_widths(Box& box) {
  WidthRange range = TableColumns(box).content_widths();
  for (Box* child : box.children) {
    if (!child->is_caption) continue;
    const float least = Sizer(*child, {}).contribution().min - Sizer(box, {}).frame().horizontal();
    range.include({least, least});
  }
  return range;
}

}  // namespace skiff::web::layout
