#include "observe/markdown/table.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/nodes.h"

namespace skiff::observe {
namespace {

// Past this column spans are ignored, so that a small page cannot ask for a huge grid.
constexpr size_t max_spanned_columns = 100;

size_t parse_span(std::string_view text) {
  return static_cast<size_t>(std::clamp<int64_t>(parse_integer(trim(text)).value_or(1), 1, 65534));
}

}  // namespace

TablePart table_part(const Snapshot& page, NodeIndex index) {
  switch (page[index].tag) {
    case Tag::Table: return TablePart::Table;
    case Tag::Tr: return TablePart::Row;
    case Tag::Td:
    case Tag::Th: return TablePart::Cell;
    default: break;
  }
  const std::string_view role = page.attribute(index, "role");
  if (role.empty()) return TablePart::None;
  if (is_one_of(role, {"table", "grid", "treegrid"})) return TablePart::Table;
  if (role == "row") return TablePart::Row;
  return is_one_of(role, {"cell", "gridcell", "columnheader", "rowheader"}) ? TablePart::Cell
                                                                            : TablePart::None;
}

bool is_data_table(const Snapshot& page, NodeIndex table) {
  if (is_one_of(declared_role(page, table), {"presentation", "none"})) return false;
  size_t cells_in_row = 0;
  size_t columns = 0;
  bool has_headers = false;
  bool has_sections = false;
  for (NodeIndex index = table + 1; index < page[table].end; ++index) {
    const Node& node = page[index];
    if (node.unrendered || !is_element(node)) continue;
    const TablePart part = table_part(page, index);
    if (part == TablePart::Table) return false;
    if (part == TablePart::Row) cells_in_row = 0;
    if (part == TablePart::Cell) columns = std::max(columns, ++cells_in_row);
    has_headers |= node.tag == Tag::Th || page.attribute(index, "role") == "columnheader";
    has_sections |= is_heading(node.tag) || is_any(node.tag, {Tag::Pre, Tag::Blockquote, Tag::Hr});
  }
  return has_headers || (columns > 1 && !has_sections);
}

void PipeTable::add_row() {
  rows_.emplace_back();
  next_column_ = 0;
}

void PipeTable::add_cell(std::string text, std::string_view column_span, std::string_view row_span) {
  if (rows_.empty()) add_row();
  while (next_column_ < covered_until_.size() && covered_until_[next_column_] >= rows_.size()) ++next_column_;
  rows_.back().resize(next_column_);
  rows_.back().push_back(std::move(text));
  const size_t end = std::min(next_column_ + parse_span(column_span), max_spanned_columns);
  if (covered_until_.size() < end) covered_until_.resize(end);
  for (size_t column = next_column_; column < end; ++column)
    covered_until_[column] = rows_.size() + parse_span(row_span) - 1;
  next_column_ = std::max(end, next_column_ + 1);
}

std::string PipeTable::render() const {
  std::vector<bool> is_used;
  for (const auto& row : rows_) {
    is_used.resize(std::max(is_used.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column)
      if (!row[column].empty()) is_used[column] = true;
  }
  std::string out;
  for (const auto& row : rows_) {
    if (std::ranges::all_of(row, &std::string::empty)) continue;
    const bool is_first = out.empty();
    out += is_first ? "|" : "\n|";
    // Only the first row must be as wide as the table.
    const size_t width =
        is_first ? is_used.size() : std::max(row.size(), std::min(is_used.size(), max_spanned_columns));
    for (size_t column = 0; column < width; ++column) {
      if (!is_used[column]) continue;
      if (column < row.size() && !row[column].empty()) out.append(" ").append(row[column]);
      out += " |";
    }
    if (!is_first) continue;
    out += "\n|";
    for (auto count = std::ranges::count(is_used, true); count > 0; --count) out += "---|";
  }
  return out;
}

}  // namespace skiff::observe
