#include "engine/web/css/syntax/token.h"

#include "base/strings.h"

namespace skiff::web::css {

bool Token::is_ident(std::string_view name) const {
  return type == TokenType::Ident && equals_ignoring_case(value, name);
}

bool Token::is_function(std::string_view name) const {
  return type == TokenType::Function && equals_ignoring_case(value, name);
}

bool TokenStream::skip_whitespace() {
  const Token* start = at_;
  while (peek().is(TokenType::Whitespace)) ++at_;
  return at_ != start;
}

TokenStream TokenStream::take_until(TokenType type) {
  const Token* start = at_;
  while (!at_end() && !at_->is(type)) next();
  return {start, at_};
}

TokenStream TokenStream::trimmed() const {
  TokenStream rest = *this;
  rest.skip_whitespace();
  TokenStream result(rest.at_, rest.at_);
  while (!rest.at_end())
    if (!rest.next().is(TokenType::Whitespace)) result.end_ = rest.at_;
  return result;
}

std::string_view TokenStream::source() const {
  if (at_end()) return {};
  std::string_view last;
  for (TokenStream rest = *this; !rest.at_end();) last = rest.next().source;
  return {at_->source.data(), last.data() + last.size()};
}

}  // namespace skiff::web::css
