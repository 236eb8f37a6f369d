#include "engine/web/css/syntax/tokenizer.h"

#include <charconv>
#include <limits>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::web::css {
namespace {

// https://drafts.csswg.org/css-syntax/#input-preprocessing. Afterwards a NUL can stand for the end.
std::string preprocess(std::string_view input) {
  std::string text = to_scalar_values(std::string(input));
  if (text.contains('\r')) text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  if (text.contains('\f')) text = replace_all(text, "\f", "\n");
  if (text.contains('\0')) text = replace_all(text, std::string_view("\0", 1), "\uFFFD");
  return text;
}

bool is_name_start(char c) { return is_ascii_alpha(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }
bool is_name_character(char c) { return is_name_start(c) || is_ascii_digit(c) || c == '-'; }
bool is_unprintable(char c) {
  return (static_cast<unsigned char>(c) < ' ' && !is_ascii_whitespace(c)) || c == 0x7F;
}

double to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()) return number;
  if (text.contains("e-") || text.contains("E-")) return 0;
  return text.starts_with('-') ? std::numeric_limits<double>::lowest() : std::numeric_limits<double>::max();
}

char closer_of(TokenType type) {
  if (type == TokenType::Braces) return '}';
  return type == TokenType::Brackets ? ']' : ')';
}

class Tokenizer {
 public:
  Tokenizer(std::string_view text, std::forward_list<std::string>& strings)
      : text_(text), strings_(strings) {}

  std::vector<Token> run() {
    tokens_.reserve(text_.size() / 4 + 4);
    while (skip_comments()) {
      if (!open_.empty() && peek() == closer_of(tokens_[open_.back()].type)) {
        ++position_;
        close_block();
        continue;
      }
      const size_t start = position_;
      Token& token = tokens_.emplace_back(consume_token());
      token.source = since(start);
      if (token.holds_tokens()) open_.push_back(tokens_.size() - 1);
    }
    while (!open_.empty()) close_block();
    return std::move(tokens_);
  }

 private:
  char peek(size_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
  }
  std::string_view since(size_t start) const { return text_.substr(start, position_ - start); }
  std::string_view keep(std::string text) { return strings_.emplace_front(std::move(text)); }

  bool skip(std::string_view expected) {
    if (!text_.substr(position_).starts_with(expected)) return false;
    position_ += expected.size();
    return true;
  }

  void skip_while(auto matches) {
    while (matches(peek())) ++position_;
  }

  // Whether anything is left.
  bool skip_comments() {
    while (peek() == '/' && peek(1) == '*') {
      const size_t end = text_.find("*/", position_ + 2);
      position_ = end == std::string_view::npos ? text_.size() : end + 2;
    }
    return position_ < text_.size();
  }

  void close_block() {
    Token& block = tokens_[open_.back()];
    block.inner_count = static_cast<uint32_t>(tokens_.size() - open_.back() - 1);
    block.source = since(static_cast<size_t>(block.source.data() - text_.data()));
    open_.pop_back();
  }

  bool starts_escape(size_t ahead = 0) const { return peek(ahead) == '\\' && peek(ahead + 1) != '\n'; }

  bool starts_identifier(size_t ahead = 0) const {
    if (peek(ahead) == '-' && peek(++ahead) == '-') return true;
    return is_name_start(peek(ahead)) || starts_escape(ahead);
  }

  bool starts_number() const {
    const size_t digits = peek() == '+' || peek() == '-' ? 1 : 0;
    return is_ascii_digit(peek(digits)) || (peek(digits) == '.' && is_ascii_digit(peek(digits + 1)));
  }

  // https://drafts.csswg.org/css-syntax/#consume-token
  Token consume_token() {
    const char c = peek();
    if (is_ascii_whitespace(c)) {
      skip_while(is_ascii_whitespace);
      return {TokenType::Whitespace};
    }
    if (c == '-' && skip("-->")) return {TokenType::Cdc};
    if (c == '<' && skip("<!--")) return {TokenType::Cdo};
    if (starts_identifier()) return consume_ident_like();
    if (starts_number()) return consume_numeric();
    ++position_;
    if (c == '"' || c == '\'') return consume_string(c);
    if (c == '@' && starts_identifier()) return {.type = TokenType::AtKeyword, .value = consume_name()};
    if (c == '#' && (is_name_character(peek()) || starts_escape()))
      return {.type = TokenType::Hash, .is_identifier = starts_identifier(), .value = consume_name()};
    return {.type = punctuation_type(c), .value = since(position_ - 1)};
  }

  static TokenType punctuation_type(char c) {
    switch (c) {
      case ':': return TokenType::Colon;
      case ';': return TokenType::Semicolon;
      case ',': return TokenType::Comma;
      case '(': return TokenType::Parentheses;
      case '[': return TokenType::Brackets;
      case '{': return TokenType::Braces;
      case ')':
      case ']':
      case '}': return TokenType::StrayCloser;
      default: return TokenType::Delim;
    }
  }

  // https://drafts.csswg.org/css-syntax/#consume-escaped-code-point, from the backslash.
  void consume_escape(std::string& out) {
    ++position_;
    if (!is_ascii_hex_digit(peek())) {
      append_code_point(out, peek() ? next_code_point(text_, position_) : replacement_character);
      return;
    }
    char32_t value = 0;
    for (int digits = 0; digits < 6 && is_ascii_hex_digit(peek()); ++digits)
      value = value * 16 + hex_digit_value(text_[position_++]);
    if (is_ascii_whitespace(peek())) ++position_;
    append_code_point(out,
                      value == 0 || is_surrogate(value) || value > 0x10FFFF ? replacement_character : value);
  }

  // Reads while `is_plain` holds or an escape follows. Only text with escapes is copied.
  std::string_view consume_escaped_run(auto is_plain, bool in_string = false) {
    const size_t start = position_;
    skip_while(is_plain);
    if (peek() != '\\') return since(start);
    std::string text(since(start));
    while (true) {
      if (is_plain(peek()))
        text += text_[position_++];
      else if (in_string && peek() == '\\' && (peek(1) == '\n' || !peek(1)))
        position_ += peek(1) ? 2 : 1;
      else if (starts_escape())
        consume_escape(text);
      else
        return keep(std::move(text));
    }
  }

  std::string_view consume_name() { return consume_escaped_run(is_name_character); }

  Token consume_string(char quote) {
    const std::string_view value =
        consume_escaped_run([quote](char c) { return c && c != quote && c != '\n' && c != '\\'; }, true);
    if (peek() == '\n') return {TokenType::BadString};
    if (peek()) ++position_;
    return {.type = TokenType::String, .value = value};
  }

  Token consume_numeric() {
    const size_t start = position_;
    if (peek() == '+' || peek() == '-') ++position_;
    skip_while(is_ascii_digit);
    const size_t integer_end = position_;
    if (peek() == '.' && is_ascii_digit(peek(1))) {
      ++position_;
      skip_while(is_ascii_digit);
    }
    const size_t exponent = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if (to_ascii_lower(peek()) == 'e' && is_ascii_digit(peek(exponent))) {
      position_ += exponent;
      skip_while(is_ascii_digit);
    }
    Token token{
        .type = TokenType::Number, .is_integer = position_ == integer_end, .number = to_number(since(start))};
    if (starts_identifier()) {
      token.type = TokenType::Dimension;
      token.value = consume_name();
    } else if (skip("%")) {
      token.type = TokenType::Percentage;
    }
    return token;
  }

  Token consume_ident_like() {
    const std::string_view name = consume_name();
    if (!skip("(")) return {.type = TokenType::Ident, .value = name};
    if (equals_ignoring_case(name, "url")) {
      size_t ahead = 0;
      while (is_ascii_whitespace(peek(ahead))) ++ahead;
      if (peek(ahead) != '"' && peek(ahead) != '\'') return consume_url();
    }
    return {.type = TokenType::Function, .value = name};
  }

  // https://drafts.csswg.org/css-syntax/#consume-url-token
  Token consume_url() {
    skip_while(is_ascii_whitespace);
    const std::string_view value = consume_escaped_run([](char c) {
      return !is_unprintable(c) && !is_ascii_whitespace(c) && c != '"' && c != '\'' && c != '(' && c != ')' &&
             c != '\\';
    });
    skip_while(is_ascii_whitespace);
    if (!peek() || skip(")")) return {.type = TokenType::Url, .value = value};
    while (peek() && !skip(")")) position_ += starts_escape() && peek(1) ? 2 : 1;
    return {TokenType::BadUrl};
  }

  std::string_view text_;
  std::forward_list<std::string>& strings_;
  size_t position_ = 0;
  std::vector<Token> tokens_;
  std::vector<size_t> open_;
};

}  // namespace

TokenList::TokenList(std::string_view text) {
  tokens_ = Tokenizer(strings_.emplace_front(preprocess(text)), strings_).run();
}

}  // namespace skiff::web::css
