#include "host/tools/numbered/toon.h"

#include "base/strings.h"

namespace skiff::tools::numbered {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

bool looks_like_number(std::string_view text) {
  const auto skip_one = [&text](std::string_view choices) {
    const bool is_there = !text.empty() && choices.contains(text.front());
    if (is_there) text.remove_prefix(1);
    return is_there;
  };
  const auto skip_digits = [&] {
    const size_t before = text.size();
    while (skip_one("0123456789")) {
    }
    return text.size() < before;
  };
  skip_one("+-");
  if (!skip_digits() || (skip_one(".") && !skip_digits())) return false;
  if (!skip_one("eE")) return text.empty();
  skip_one("+-");
  return skip_digits() && text.empty();
}

bool needs_quotes(std::string_view text) {
  return text.empty() || std::string_view(" -#").contains(text.front()) || text.back() == ' ' ||
         is_one_of(text, {"true", "false", "null"}) || looks_like_number(text) ||
         text.find_first_of(",:\"\\[]{}") != std::string_view::npos || std::ranges::any_of(text, is_control);
}

}  // namespace

std::string toon_scalar(const Json& value) {
  if (value.is_number()) return value.dump();
  if (!needs_quotes(value.string())) return value.string();
  constexpr std::string_view escaped = "\\\"\n\r\t";
  constexpr std::string_view letters = "\\\"nrt";
  constexpr std::string_view digits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char c : value.string()) {
    if (const size_t index = escaped.find(c); index != std::string_view::npos)
      quoted += {'\\', letters[index]};
    else if (is_control(c))
      quoted += concat("\\u00", digits[c / 16], digits[c % 16]);
    else
      quoted += c;
  }
  return quoted + '"';
}

std::string toon_row(const Json::Array& cells) {
  std::vector<std::string> texts;
  for (const Json& cell : cells) texts.push_back(toon_scalar(cell));
  return "  " + join(texts, ",");
}

std::string toon_table(std::string_view name, std::string_view columns,
                       const std::vector<std::string>& rows) {
  if (rows.empty()) return concat(name, ": []");
  return concat(name, '[', rows.size(), "]{", columns, "}:\n", join(rows, "\n"));
}

}  // namespace skiff::tools::numbered
