#include "host/batch/input/csv.h"

#include "base/strings.h"

namespace skiff::batch {

bool CsvParser::feed(std::string_view line) {
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    std::string& cell = cells_.back();
    if (is_in_quotes_) {
      if (c != '"')
        cell += c;
      else if (line.substr(i + 1).starts_with('"'))
        cell += line[++i];
      else
        is_in_quotes_ = false;
    } else if (c == delimiter_) {
      cells_.emplace_back();
    } else if (c == '"' && trim(cell).empty()) {
      is_in_quotes_ = true;
    } else {
      cell += c;
    }
  }
  if (is_in_quotes_) cells_.back() += '\n';
  return !is_in_quotes_;
}

CsvParser::Cells CsvParser::take() {
  for (std::string& cell : cells_) cell = std::string(trim_pasted(cell));
  return std::exchange(cells_, {""});
}

std::string_view trim_pasted(std::string_view text) {
  for (size_t size = 0; size != text.size();) {
    size = text.size();
    text = trim(text);
    for (const std::string_view space : {"\u00A0", "\u200B", "\u202F", "\u3000"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace skiff::batch
