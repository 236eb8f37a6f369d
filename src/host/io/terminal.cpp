#include "host/io/terminal.h"

#include <unistd.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/fd.h"

namespace skiff::io {

Result<void> print(int fd, std::string_view text) {
  if (!isatty(fd)) return write_all(fd, text);
  std::string safe;
  for (size_t position = 0; position < text.size();) {
    const char32_t c = next_code_point(text, position);
    const bool is_control = (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
    if (c != '\r') append_code_point(safe, is_control ? replacement_character : c);
  }
  return write_all(fd, safe);
}

void print_line(int fd, std::string_view text) {
  std::ignore = print(fd, concat(text, text.ends_with('\n') ? "" : "\n"));
}

}  // namespace skiff::io
