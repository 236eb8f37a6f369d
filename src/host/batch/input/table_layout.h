#pragma once

#include <optional>

#include "base/result.h"
#include "host/batch/input/csv.h"

namespace skiff::batch {

// How a table is written, judged by its first lines.
struct TableLayout {
  // `wanted_column` is a name, a number from 1, or empty to find the one with URLs.
  static Result<TableLayout> detect(const std::vector<std::string>& lines, std::string_view wanted_column);

  char delimiter = CsvParser::one_column;
  // The lines of titles and the header.
  size_t lines_before_data = 0;
  // Empty when there is none.
  CsvParser::Cells header;
  size_t url_column = 0;
};

// Whether the line has a cell that heads a column of URLs, such as "Link".
bool is_header_line(const std::string& line, std::string_view wanted_column);

}  // namespace skiff::batch
