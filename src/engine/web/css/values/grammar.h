#pragma once

#include <memory>

#include "engine/web/css/syntax/token.h"
#include "engine/web/css/values/value.h"

namespace skiff::web::css {

struct GrammarNode;

// Parses values by a description in CSS's value definition syntax: keywords, <types>, `fn( … )`, `/`, `,`,
// `[ ]`, `|`, `||`, `&&`, `?`, `*`, `+`, `#` and `{m,n}`. A `+` inside a numeric type, as in <length+>,
// forbids negative numbers. Matching is greedy and takes the longest alternative; `||` gives its parts in the
// description's order. https://drafts.csswg.org/css-values/#value-defs
class Grammar {
 public:
  explicit Grammar(std::string_view description);

  // Steps past the value and any whitespace; on failure, nowhere.
  std::optional<Value> consume(TokenStream& tokens) const;
  // All of the input.
  std::optional<Value> parse(TokenStream tokens) const;

 private:
  std::shared_ptr<const GrammarNode> root_;
};

}  // namespace skiff::web::css
