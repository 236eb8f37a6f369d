#pragma once

#include <cstdint>
#include <string_view>

namespace skiff::web::css {

// https://drafts.csswg.org/css-syntax/#tokenization
enum class TokenType : uint8_t {
  End,
  Whitespace,
  Ident,
  AtKeyword,
  Hash,
  String,
  BadString,
  Url,
  BadUrl,
  Delim,
  Number,
  Percentage,
  Dimension,
  Cdo,
  Cdc,
  Colon,
  Semicolon,
  Comma,
  // These four hold other tokens.
  Function,
  Parentheses,
  Brackets,
  Braces,
  // A `)`, `]` or `}` that closes nothing.
  StrayCloser,
};

// A component value. A block's or function's contents follow it in the same array, without the closer.
struct Token {
  TokenType type = TokenType::End;
  bool is_integer = false;
  bool is_identifier = false;  // a hash that could be an id selector
  uint32_t inner_count = 0;    // tokens inside, at any depth
  double number = 0;
  // Unescaped: a name, a string, a URL, a unit or a delimiter.
  std::string_view value;
  // As written, to the end of the block.
  std::string_view source;

  bool is(TokenType wanted) const { return type == wanted; }
  bool is_delim(char c) const { return type == TokenType::Delim && value[0] == c; }
  // These ignore ASCII case.
  bool is_ident(std::string_view name) const;
  bool is_function(std::string_view name) const;
  bool holds_tokens() const { return type >= TokenType::Function && type <= TokenType::Braces; }
  bool has_sign() const { return source.starts_with('+') || source.starts_with('-'); }
};

// A cursor over component values; copy it to look ahead. It points into a TokenList. Nesting is unbounded, so
// a parser that recurses into contents needs a depth cap.
class TokenStream {
 public:
  TokenStream() = default;
  TokenStream(const Token* begin, const Token* end) : at_(begin), end_(end) {}
  static TokenStream contents_of(const Token& block) { return {&block + 1, &block + 1 + block.inner_count}; }

  bool at_end() const { return at_ == end_; }
  // An End token once there are no more.
  const Token& peek() const { return at_end() ? end_token : *at_; }
  const Token& next() {
    const Token& token = peek();
    if (!at_end()) at_ += 1 + token.inner_count;
    return token;
  }
  // Each steps past the next token if it is the one named.
  bool skip(TokenType type) { return skip_if(peek().is(type)); }
  bool skip_delim(char c) { return skip_if(peek().is_delim(c)); }
  bool skip_ident(std::string_view name) { return skip_if(peek().is_ident(name)); }
  // Whether there was any.
  bool skip_whitespace();

  // Steps up to the next token of that type, or to the end, and returns what it passed.
  TokenStream take_until(TokenType type);
  // The tokens from here to where `later` stands.
  TokenStream up_to(const TokenStream& later) const { return {at_, later.at_}; }
  TokenStream trimmed() const;
  // The remaining text as written, inner comments included.
  std::string_view source() const;

 private:
  static constexpr Token end_token{};

  bool skip_if(bool matches) {
    if (matches) next();
    return matches;
  }

  const Token* at_ = nullptr;
  const Token* end_ = nullptr;
};

}  // namespace skiff::web::css
