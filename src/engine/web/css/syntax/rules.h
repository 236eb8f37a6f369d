#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "engine/web/css/syntax/token.h"

// Rules and declarations, one level at a time: a block stays tokens until someone asks for its contents.
// What is malformed is left out. https://drafts.csswg.org/css-syntax/#parsing
namespace skiff::web::css {

struct Declaration {
  std::string_view name;
  TokenStream value;  // without surrounding whitespace and `!important`
  bool important = false;
};

struct RawRule {
  std::string_view at_name;  // empty for a qualified rule
  TokenStream prelude;
  std::optional<TokenStream> block;
};

using BlockItem = std::variant<Declaration, RawRule>;

std::vector<RawRule> parse_stylesheet(TokenStream tokens);
// The contents of a group rule, such as @media, outside any style rule.
std::vector<RawRule> parse_rule_list(TokenStream tokens);
// The contents of a style rule or a style attribute.
std::vector<BlockItem> parse_block_contents(TokenStream tokens);
// Each of these must be all of the input.
std::optional<RawRule> parse_rule(TokenStream tokens);
std::optional<Declaration> parse_declaration(TokenStream tokens);

}  // namespace skiff::web::css
