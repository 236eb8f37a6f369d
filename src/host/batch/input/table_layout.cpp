#include "host/batch/input/table_layout.h"

#include "base/strings.h"
#include "host/batch/address.h"

namespace skiff::batch {
namespace {

using Cells = CsvParser::Cells;

// The earlier one wins a tie.
constexpr std::array delimiters{CsvParser::one_column, '\t', ';', ',', '|'};

struct Row {
  Cells cells;
  // The index of the line after it.
  size_t end = 0;
};

bool is_address(const std::string& cell) { return parse_address(cell).has_value(); }
bool has_address(const Row& row) { return std::ranges::any_of(row.cells, is_address); }

bool names_url_column(std::string_view cell, std::string_view wanted) {
  return equals_ignoring_case(cell, wanted.empty() ? "url" : wanted) ||
         is_one_of(to_ascii_lower(cell),
                   {"url", "urls", "uri", "link", "href", "loc", "address", "website", "domain"});
}

std::vector<Row> parse_rows(const std::vector<std::string>& lines, char delimiter) {
  std::vector<Row> rows;
  CsvParser parser(delimiter);
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!parser.feed(lines[i])) continue;
    Cells cells = parser.take();
    if (!std::ranges::all_of(cells, &std::string::empty)) rows.push_back({std::move(cells), i + 1});
  }
  return rows;
}

// The widest row that names a column of URLs, above the first row of its width that holds one.
std::optional<TableLayout> by_known_header(const std::vector<std::string>& lines, std::string_view wanted) {
  std::optional<TableLayout> best;
  for (const char delimiter : delimiters) {
    std::set<size_t> data_widths;
    for (const Row& row : parse_rows(lines, delimiter)) {
      if (std::ranges::any_of(
              row.cells, [](const std::string& cell) { return cell.contains("://") && is_address(cell); }))
        data_widths.insert(row.cells.size());
      const bool is_header = !data_widths.contains(row.cells.size()) &&
                             std::ranges::any_of(row.cells, [&](const std::string& cell) {
                               return names_url_column(cell, wanted);
                             });
      if (is_header && (!best || row.cells.size() > best->header.size()))
        best = {delimiter, row.end, row.cells};
    }
  }
  return best;
}

// The delimiter that gives most rows one width. A row of that width just above the first URL is the header.
TableLayout by_shape(const std::vector<std::string>& lines) {
  TableLayout layout;
  size_t best_count = parse_rows(lines, CsvParser::one_column).size() / 2;
  size_t width = 1;
  for (const char delimiter : delimiters) {
    std::map<size_t, size_t> counts;
    for (const Row& row : parse_rows(lines, delimiter)) {
      if (row.cells.size() == 1 || ++counts[row.cells.size()] <= best_count) continue;
      best_count = counts[row.cells.size()];
      layout.delimiter = delimiter;
      width = row.cells.size();
    }
  }
  const std::vector<Row> rows = parse_rows(lines, layout.delimiter);
  const auto data = std::ranges::find_if(
      rows, [&](const Row& row) { return row.cells.size() >= width && has_address(row); });
  const auto header = std::ranges::find_if(rows.begin(), data, [&](const Row& row) {
    return row.cells.size() == width &&
           (width == 1 || std::ranges::count(row.cells, "") + 1 < std::ssize(row.cells));
  });
  if (data != rows.end() && header != data) {
    layout.header = header->cells;
    layout.lines_before_data = header->end;
  }
  return layout;
}

std::string column_name(const TableLayout& layout, size_t column) {
  return column < layout.header.size() && !layout.header[column].empty() ? layout.header[column]
                                                                         : concat(column + 1);
}

Result<size_t> column_by_content(const std::vector<std::string>& lines, const TableLayout& layout) {
  std::set<size_t> with_scheme;
  std::set<size_t> without;
  size_t width = 0;
  for (const Row& row : parse_rows(lines, layout.delimiter)) {
    if (row.end <= layout.lines_before_data) continue;
    width = std::max(width, row.cells.size());
    for (size_t i = 0; i < row.cells.size(); ++i)
      if (is_address(row.cells[i])) (row.cells[i].contains("://") ? with_scheme : without).insert(i);
  }
  if (width <= 1) return 0;
  const std::set<size_t>& found = with_scheme.empty() ? without : with_scheme;
  if (found.size() == 1) return *found.begin();
  if (found.empty()) return fail("no column of its first rows holds a URL; name it with --url-column");
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const size_t column : found) names.push_back(column_name(layout, column));
  return fail(concat("the columns ", join(names, " and "), " hold URLs; choose one with --url-column"));
}

Result<size_t> find_column(const std::vector<std::string>& lines, const TableLayout& layout,
                           std::string_view wanted) {
  const auto is_named = [&](const std::string& cell) {
    return equals_ignoring_case(cell, wanted.empty() ? "url" : wanted);
  };
  if (std::ranges::count_if(layout.header, is_named) == 1)
    return std::ranges::find_if(layout.header, is_named) - layout.header.begin();
  if (wanted.empty()) return column_by_content(lines, layout);
  const int64_t number = parse_integer(wanted).value_or(0);
  if (number > 0 && (layout.header.empty() || number <= std::ssize(layout.header))) return number - 1;
  return fail(concat("--url-column ", wanted, " does not name one column; ",
                     layout.header.empty() ? "there is no header, so give its number"
                                           : "the header is " + join(layout.header, ", ")));
}

}  // namespace

Result<TableLayout> TableLayout::detect(const std::vector<std::string>& lines,
                                        std::string_view wanted_column) {
  // Excel reads "sep=;" on the first line, so programs write it.
  const bool names_delimiter = !lines.empty() && lines[0].size() == 5 && lines[0].starts_with("sep=");
  TableLayout layout = by_known_header(lines, wanted_column).value_or(by_shape(lines));
  if (names_delimiter) layout.lines_before_data = std::max<size_t>(layout.lines_before_data, 1);
  layout.url_column = TRY(find_column(lines, layout, wanted_column));
  return layout;
}

bool is_header_line(const std::string& line, std::string_view wanted_column) {
  return by_known_header({line}, wanted_column).has_value();
}

}  // namespace skiff::batch
