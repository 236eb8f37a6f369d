#pragma once

#include <forward_list>
#include <string>
#include <vector>

#include "engine/web/css/syntax/token.h"

namespace skiff::web::css {

// The component values of a text, and the storage that they point into. Moving it keeps them valid.
// https://drafts.csswg.org/css-syntax/#parse-list-of-component-values
class TokenList {
 public:
  explicit TokenList(std::string_view text);
  TokenList(TokenList&&) = default;
  TokenList& operator=(TokenList&&) = default;

  TokenStream stream() const { return {tokens_.data(), tokens_.data() + tokens_.size()}; }

 private:
  std::forward_list<std::string> strings_;
  std::vector<Token> tokens_;
};

}  // namespace skiff::web::css
