#include "url/http_syntax.h"

#include "base/strings.h"

namespace skiff::url {

bool is_http_token(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return is_ascii_alphanumeric(c) || std::string_view("!#$%&'*+-.^_`|~").contains(c);
  });
}

std::string_view trim_http_whitespace(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(http_whitespace) + 1);
  return text.empty() ? text : text.substr(text.find_first_not_of(http_whitespace));
}

std::string take_quoted_string(std::string_view& input) {
  std::string value;
  size_t position = 1;
  while (position < input.size()) {
    const char c = input[position++];
    if (c == '"') break;
    value += c == '\\' && position < input.size() ? input[position++] : c;
  }
  input.remove_prefix(position);
  return value;
}

std::vector<std::string_view> split_header_value(std::string_view value) {
  std::vector<std::string_view> values;
  while (true) {
    std::string_view rest = value;
    while (!rest.empty() && rest.front() != ',') {
      if (rest.front() == '"')
        take_quoted_string(rest);
      else
        rest.remove_prefix(1);
    }
    values.push_back(trim_http_whitespace(value.substr(0, value.size() - rest.size())));
    if (rest.empty()) return values;
    value = rest.substr(1);
  }
}

}  // namespace skiff::url
