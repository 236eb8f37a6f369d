#include "base/css_escape.h"

#include "base/strings.h"

namespace skiff {
namespace {

bool is_control(unsigned char c) { return c < ' ' || c == 0x7F; }

void append_as_code_point(std::string& out, unsigned char c) {
  constexpr std::string_view digits = "0123456789abcdef";
  if (c == 0) {
    out += "\uFFFD";
    return;
  }
  out += '\\';
  if (c >= 16) out += digits[c / 16];
  out += digits[c % 16];
  out += ' ';
}

}  // namespace

std::string css_identifier(std::string_view name) {
  if (name == "-") return "\\-";
  std::string out;
  for (size_t position = 0; position < name.size(); ++position) {
    const auto c = static_cast<unsigned char>(name[position]);
    const bool is_leading = position == 0 || (position == 1 && name[0] == '-');
    if (is_control(c) || (is_leading && is_ascii_digit(c))) {
      append_as_code_point(out, c);
      continue;
    }
    if (c < 0x80 && c != '-' && c != '_' && !is_ascii_alphanumeric(c)) out += '\\';
    out += name[position];
  }
  return out;
}

std::string css_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (is_control(c))
      append_as_code_point(out, c);
    else
      out += c;
  }
  return out + '"';
}

}  // namespace skiff
