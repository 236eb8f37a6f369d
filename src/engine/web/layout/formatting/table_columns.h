#pragma once

#include "engine/web/layout/boxes/table_grid.h"

namespace skiff::web::layout {

// What a table's cells ask of its columns. https://drafts.csswg.org/css-tables/#computing-column-measures
class TableColumns {
 public:
  explicit TableColumns(Box& table);

  // With the spacing.
  WidthRange content_widths() const;
  // https://drafts.csswg.org/css-tables/#distributing-width-to-columns
  std::vector<float> distribute(float content_width) const;

  struct Column {
    float min = 0;
    float max = 0;
    float percent = 0;
    // A length was given for it.
    bool is_constrained = false;
  };

 private:
  Column measure(Box& box) const;
  void add_spanning(const TableGrid::Cell& cell);
  float all_spacing() const { return columns_.empty() ? 0 : spacing_ * (columns_.size() + 1); }

  std::vector<Column> columns_;
  float spacing_;
  bool is_fixed_;
};

}  // namespace skiff::web::layout
