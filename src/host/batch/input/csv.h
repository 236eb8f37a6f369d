#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skiff::batch {

// Cuts lines into cells. https://www.rfc-editor.org/rfc/rfc4180
class CsvParser {
 public:
  using Cells = std::vector<std::string>;
  static constexpr char one_column = '\0';

  explicit CsvParser(char delimiter) : delimiter_(delimiter) {}

  // Whether the line ends a row; one that stops inside quotes does not.
  bool feed(std::string_view line);
  // That row, with the space around each cell trimmed.
  Cells take();

 private:
  char delimiter_;
  Cells cells_{""};
  bool is_in_quotes_ = false;
};

// The text without white space at its ends, counting the no-break and zero-width spaces of pasted text.
std::string_view trim_pasted(std::string_view text);

}  // namespace skiff::batch
