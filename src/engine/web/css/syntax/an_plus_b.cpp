#include "engine/web/css/syntax/an_plus_b.h"

#include <algorithm>

#include "base/strings.h"

namespace skiff::web::css {
namespace {

int32_t clamp_to_int(double number) {
  return static_cast<int32_t>(std::clamp<double>(number, -INT32_MAX, INT32_MAX));
}

bool is_integer(const Token& token) { return token.is(TokenType::Number) && token.is_integer; }

std::optional<int32_t> consume_unsigned(TokenStream& tokens, int sign) {
  tokens.skip_whitespace();
  const Token& token = tokens.next();
  if (!is_integer(token) || token.has_sign()) return std::nullopt;
  return sign * clamp_to_int(token.number);
}

// `suffix` is what the tokenizer joined to the `n`: nothing, a dash, or a dash and digits.
std::optional<int32_t> consume_b(TokenStream& tokens, std::string_view suffix) {
  if (suffix == "-") return consume_unsigned(tokens, -1);
  if (!suffix.empty()) {
    if (suffix[0] != '-' || !std::ranges::all_of(suffix.substr(1), is_ascii_digit)) return std::nullopt;
    return clamp_to_int(static_cast<double>(parse_integer(suffix).value_or(INT64_MIN)));
  }
  tokens.skip_whitespace();
  if (is_integer(tokens.peek()) && tokens.peek().has_sign()) return clamp_to_int(tokens.next().number);
  if (tokens.skip_delim('+')) return consume_unsigned(tokens, 1);
  if (tokens.skip_delim('-')) return consume_unsigned(tokens, -1);
  return 0;
}

std::optional<AnPlusB> consume_expression(TokenStream& tokens) {
  if (tokens.skip_ident("odd")) return AnPlusB{2, 1};
  if (tokens.skip_ident("even")) return AnPlusB{2, 0};
  if (is_integer(tokens.peek())) return AnPlusB{0, clamp_to_int(tokens.next().number)};
  const bool has_plus = tokens.skip_delim('+');
  const Token& token = tokens.next();
  std::string_view name = token.value;
  int32_t a = 1;
  if (token.is(TokenType::Dimension) && token.is_integer && !has_plus) {
    a = clamp_to_int(token.number);
  } else if (!token.is(TokenType::Ident)) {
    return std::nullopt;
  } else if (!has_plus && name.starts_with('-')) {
    a = -1;
    name.remove_prefix(1);
  }
  if (!starts_with_ignoring_case(name, "n")) return std::nullopt;
  return consume_b(tokens, name.substr(1)).transform([a](int32_t b) { return AnPlusB{a, b}; });
}

}  // namespace

std::optional<AnPlusB> AnPlusB::consume(TokenStream& tokens) {
  tokens.skip_whitespace();
  const auto expression = consume_expression(tokens);
  tokens.skip_whitespace();
  return expression;
}

bool AnPlusB::matches(int64_t position) const {
  const int64_t distance = position - b;
  return a == 0 ? distance == 0 : distance % a == 0 && distance / a >= 0;
}

std::string AnPlusB::serialize() const {
  if (a == 0) return concat(b);
  std::string text = a == 1 || a == -1 ? concat(a < 0 ? "-" : "", 'n') : concat(a, 'n');
  if (b != 0) text += concat(b > 0 ? "+" : "", b);
  return text;
}

}  // namespace skiff::web::css
