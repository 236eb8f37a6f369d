#pragma once

#include <string>
#include <vector>

#include "observe/snapshot.h"

namespace skiff::observe {

enum class TablePart : uint8_t { None, Table, Row, Cell };

// By tag or by ARIA role.
TablePart table_part(const Snapshot& page, NodeIndex index);

// Whether the table holds data, which fits a pipe table, and is not there to lay out the page.
bool is_data_table(const Snapshot& page, NodeIndex table);

class PipeTable {
 public:
  void add_row();
  void add_cell(std::string text, std::string_view column_span, std::string_view row_span);
  // Leaves out rows and columns with nothing in them.
  std::string render() const;

 private:
  std::vector<std::vector<std::string>> rows_;
  // Per column, the number of the last row that an earlier cell reaches down to.
  std::vector<size_t> covered_until_;
  size_t next_column_ = 0;
};

}  // namespace skiff::observe
