#pragma once

#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

// Which slots a table's cells take. The table's box keeps all these boxes alive.
// https://html.spec.whatwg.org/#forming-a-table
struct TableGrid {
  struct Cell {
    Box* box;
    size_t row;
    size_t column;
    size_t row_span;
    size_t column_span;
  };
  struct Group {
    Box* box;
    size_t first_row;
    size_t row_count;
  };

  // In the order in which they are shown: the header first and the footer last.
  std::vector<Group> groups;
  std::vector<Box*> rows;
  // Row by row.
  std::vector<Cell> cells;
  // The <col> or <colgroup> of each of the first columns.
  std::vector<Box*> columns;
  size_t column_count = 0;
  Size spacing;
};

// Also settles collapsed borders.
void build_table_grid(Box& table);

}  // namespace skiff::web::layout
