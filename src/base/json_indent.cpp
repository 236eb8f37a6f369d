#include "base/json_indent.h"

#include "base/strings.h"

namespace skiff {

std::string indent_json(std::string_view text) {
  std::string out;
  size_t depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_ascii_whitespace(c)) continue;
    const bool closes = c == '}' || c == ']';
    const bool is_first = out.ends_with('{') || out.ends_with('[');
    depth -= closes;
    if (is_first != closes || out.ends_with(',')) out += '\n' + std::string(2 * depth, ' ');
    depth += c == '{' || c == '[';
    const size_t start = at;
    while (c == '"' && ++at < text.size() && text[at] != '"') at += text[at] == '\\';
    out += text.substr(start, at + 1 - start);
    if (c == ':') out += ' ';
  }
  return out;
}

}  // namespace skiff
