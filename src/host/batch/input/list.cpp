#include "host/batch/input/list.h"

#include "base/json.h"
#include "base/strings.h"
#include "host/batch/address.h"
#include "host/batch/input/line_reader.h"
#include "host/batch/input/table_layout.h"

namespace skiff::batch {
namespace {

using Cells = CsvParser::Cells;
using OnEntry = std::function<Result<void>(Entry)>;

constexpr size_t sample_lines = 200;
constexpr size_t max_row_bytes = 16U << 20U;
constexpr ErrorKind bad_row{"BadRow"};

// A bad row's error says where it is.
Entry entry_at(const std::string& place, std::string_view text, Result<url::Url> url,
               std::string fields = {}) {
  if (!url) url.error().message = concat(place, ": ", url.error().message);
  return {std::string(text), std::move(url), std::move(fields)};
}

// Quotes and angle brackets are not part of a URL that was copied from code or mail.
std::string_view unwrapped(std::string_view text) {
  for (const std::string_view marks : {"\"\"", "''", "<>"})
    if (text.size() > 1 && text.front() == marks[0] && text.back() == marks[1])
      return text.substr(1, text.size() - 2);
  return text;
}

Result<void> read_text(LineReader& lines, const OnEntry& on_entry) {
  while (const std::optional<std::string> line = TRY(lines.next())) {
    const size_t comment = std::min(line->find(" #"), line->find("\t#"));
    const std::string_view text = unwrapped(trim_pasted(std::string_view(*line).substr(0, comment)));
    if (text.empty() || text.starts_with('#')) continue;
    Result<url::Url> url = parse_address(text);
    // The URL parser would drop a tab, and take a second URL for part of the first.
    if (text.contains('\t') || text.contains(" http://") || text.contains(" https://"))
      url = fail(bad_row, "the line has more than one URL or column; a table needs --input-format csv");
    TRY(on_entry(entry_at(lines.place(lines.number()), text, std::move(url))));
  }
  return {};
}

Result<std::string> url_field(const Json& row, std::string_view key) {
  if (row.is_string()) return row.string();
  if (!row.is_object()) return fail(bad_row, "the line is neither an object nor a string");
  const Json* field = row.find(key);
  for (const auto& [name, value] : row.members())
    if (!field && equals_ignoring_case(name, key)) field = &value;
  if (!field) return fail(bad_row, concat("the object has no '", key, "'; --url-column names another key"));
  if (!field->is_string() && !field->is_null()) return fail(bad_row, concat("'", key, "' is not a string"));
  return field->string();
}

Result<void> read_json_lines(LineReader& lines, std::string_view key, const OnEntry& on_entry) {
  bool is_first = true;
  while (const std::optional<std::string> line = TRY(lines.next())) {
    const std::string_view text = trim_pasted(*line);
    if (text.empty()) continue;
    const std::string place = lines.place(lines.number());
    if (std::exchange(is_first, false) && (text.starts_with('[') || text == "{"))
      return fail(concat(
          place, " begins one JSON document, not one row a line; `jq -c '.[]'` turns an array into rows"));
    const Result<Json> row = Json::parse(text);
    if (!row) {
      TRY(on_entry(entry_at(place, text, fail(bad_row, "the line is not JSON: " + row.error().message))));
      continue;
    }
    const Result<std::string> field = url_field(*row, key.empty() ? "url" : key);
    const std::string address(trim_pasted(field.value_or("")));
    TRY(on_entry(entry_at(place, address,
                          field.and_then([&](const std::string&) { return parse_address(address); }),
                          std::string(row->is_string() ? "" : text))));
  }
  return {};
}

// A column with no name of its own goes by its number.
std::string fields_of(const Cells& cells, const Cells& header) {
  if (header.empty()) return cells.size() > 1 ? Json(Json::Array(cells.begin(), cells.end())).dump() : "";
  Json fields = Json::object();
  for (size_t i = 0; i < std::max(cells.size(), header.size()); ++i) {
    const std::string cell = i < cells.size() ? cells[i] : "";
    const std::string name = i < header.size() ? header[i] : "";
    if (name.empty() && cell.empty()) continue;
    std::string key = name.empty() ? concat(i + 1) : name;
    while (fields.contains(key)) key += concat(' ', i + 1);
    fields.set(key, cell);
  }
  return fields.members().size() > 1 ? fields.dump() : "";
}

void drop_empty_tail(Cells& cells, size_t least) {
  while (cells.size() > least && cells.back().empty()) cells.pop_back();
}

Entry table_entry(const std::string& place, const Cells& cells, const TableLayout& layout) {
  const std::string text = layout.url_column < cells.size() ? cells[layout.url_column] : "";
  Result<url::Url> url = parse_address(text);
  if (!layout.header.empty() && cells.size() > layout.header.size())
    url =
        fail(bad_row, concat("the row has ", cells.size(), " cells under a header of ", layout.header.size(),
                             "; put quotes around a cell that holds '", layout.delimiter, "'"));
  if (text.contains('\n')) url = fail(bad_row, "the URL's cell has more than one line");
  return entry_at(place, text, std::move(url), fields_of(cells, layout.header));
}

Result<void> read_table(LineReader& lines, std::string_view column, const OnEntry& on_entry) {
  const Result<TableLayout> layout = TableLayout::detect(TRY(lines.peek(sample_lines)), column);
  if (!layout) return fail(concat(lines.name(), ": ", layout.error().message));
  for (size_t i = 0; i < layout->lines_before_data; ++i) TRY(lines.next());

  CsvParser parser(layout->delimiter);
  int64_t first_line = 0;
  size_t row_bytes = 0;
  while (const std::optional<std::string> line = TRY(lines.next())) {
    if (first_line == 0) first_line = lines.number();
    row_bytes += line->size() + 1;
    if (row_bytes > max_row_bytes) break;
    if (!parser.feed(*line)) continue;
    row_bytes = 0;
    const std::string place = lines.place(std::exchange(first_line, 0));
    Cells cells = parser.take();
    drop_empty_tail(cells, layout->header.size());
    const bool is_comment = cells.size() == 1 && cells[0].starts_with('#');
    // Files that were joined repeat their header.
    if (std::ranges::all_of(cells, &std::string::empty) || is_comment || cells == layout->header) continue;
    TRY(on_entry(table_entry(place, cells, *layout)));
  }
  if (first_line > 0) return fail(concat(lines.place(first_line), " opens a quote that is never closed"));
  return {};
}

Result<std::string> guess_format(LineReader& lines, std::string_view column) {
  const std::string name = to_ascii_lower(lines.name());
  if (name.ends_with(".csv") || name.ends_with(".tsv")) return "csv";
  if (name.ends_with(".jsonl") || name.ends_with(".ndjson") || name.ends_with(".json")) return "jsonl";
  const std::vector<std::string> sample = TRY(lines.peek(sample_lines));
  for (const std::string& line : sample) {
    const std::string_view text = trim_pasted(line);
    if (text.empty() || text.starts_with("# ")) continue;
    if (text.starts_with('{') || text == "[" || text.starts_with("[{") || text.starts_with("[\""))
      return "jsonl";
    if (!column.empty() || (text.contains('\t') && !text.contains("\t#")) || is_header_line(line, column))
      return "csv";
    // Anything else above the first URL may be a title.
    if (parse_address(unwrapped(text))) break;
  }
  return "text";
}

}  // namespace

Result<void> read_list(const std::string& path, const ListOptions& options, const OnEntry& on_entry) {
  LineReader lines = TRY(LineReader::open(path, options.encoding));
  const std::string format =
      options.format.empty() ? TRY(guess_format(lines, options.url_column)) : options.format;
  if (format == "jsonl") return read_json_lines(lines, options.url_column, on_entry);
  return format == "csv" ? read_table(lines, options.url_column, on_entry) : read_text(lines, on_entry);
}

}  // namespace skiff::batch
