#include "engine/web/css/syntax/rules.h"

namespace skiff::web::css {
namespace {

bool starts_like_custom_property(TokenStream tokens) {
  const Token& name = tokens.next();
  tokens.skip_whitespace();
  return name.is(TokenType::Ident) && name.value.starts_with("--") && tokens.peek().is(TokenType::Colon);
}

// https://drafts.csswg.org/css-syntax/#consume-at-rule and #consume-qualified-rule
std::optional<RawRule> consume_rule(TokenStream& tokens, bool is_nested) {
  RawRule rule;
  const bool is_at_rule = tokens.peek().is(TokenType::AtKeyword);
  if (is_at_rule) rule.at_name = tokens.next().value;
  const TokenStream start = tokens;
  const bool ends_at_semicolon = is_at_rule || is_nested;
  while (!tokens.at_end() && !tokens.peek().is(TokenType::Braces) &&
         !(ends_at_semicolon && tokens.peek().is(TokenType::Semicolon)))
    tokens.next();
  rule.prelude = start.up_to(tokens);
  if (const Token& end = tokens.next(); end.is(TokenType::Braces)) rule.block = TokenStream::contents_of(end);
  if (!is_at_rule && (!rule.block || starts_like_custom_property(rule.prelude))) return std::nullopt;
  return rule;
}

std::vector<RawRule> consume_rules(TokenStream tokens, bool is_top_level) {
  std::vector<RawRule> rules;
  for (tokens.skip_whitespace(); !tokens.at_end(); tokens.skip_whitespace()) {
    if (is_top_level && (tokens.skip(TokenType::Cdo) || tokens.skip(TokenType::Cdc))) continue;
    if (const auto rule = consume_rule(tokens, false)) rules.push_back(*rule);
  }
  return rules;
}

bool skip_important(TokenStream& tokens) {
  TokenStream rest = tokens;
  if (!rest.skip_delim('!')) return false;
  rest.skip_whitespace();
  if (!rest.skip_ident("important")) return false;
  rest.skip_whitespace();
  if (!rest.at_end() && !rest.peek().is(TokenType::Semicolon)) return false;
  tokens = rest;
  return true;
}

// https://drafts.csswg.org/css-syntax/#consume-declaration. It gives up as soon as it sees a nested rule, so
// a run of rules like `a:hover {}` is not scanned again for each of them.
std::optional<Declaration> consume_declaration(TokenStream& tokens, bool ends_at_semicolon) {
  const Token& name = tokens.next();
  tokens.skip_whitespace();
  if (!name.is(TokenType::Ident) || !tokens.skip(TokenType::Colon)) return std::nullopt;
  tokens.skip_whitespace();
  Declaration declaration{.name = name.value};
  const TokenStream start = tokens;
  bool has_braces = false;
  while (!tokens.at_end() && !(ends_at_semicolon && tokens.peek().is(TokenType::Semicolon))) {
    declaration.important = skip_important(tokens);
    if (declaration.important) break;
    has_braces |= tokens.next().is(TokenType::Braces);
    if (has_braces && !declaration.value.at_end() && !name.value.starts_with("--")) return std::nullopt;
    declaration.value = start.up_to(tokens);
    tokens.skip_whitespace();
  }
  return declaration;
}

}  // namespace

std::vector<RawRule> parse_stylesheet(TokenStream tokens) { return consume_rules(tokens, true); }

std::vector<RawRule> parse_rule_list(TokenStream tokens) { return consume_rules(tokens, false); }

std::vector<BlockItem> parse_block_contents(TokenStream tokens) {
  std::vector<BlockItem> items;
  for (tokens.skip_whitespace(); !tokens.at_end(); tokens.skip_whitespace()) {
    if (tokens.skip(TokenType::Semicolon)) continue;
    TokenStream attempt = tokens;
    if (const auto declaration = consume_declaration(attempt, true)) {
      items.emplace_back(*declaration);
      tokens = attempt;
    } else if (const auto rule = consume_rule(tokens, true)) {
      items.emplace_back(*rule);
    }
  }
  return items;
}

std::optional<RawRule> parse_rule(TokenStream tokens) {
  tokens.skip_whitespace();
  const auto rule = consume_rule(tokens, false);
  tokens.skip_whitespace();
  return tokens.at_end() ? rule : std::nullopt;
}

std::optional<Declaration> parse_declaration(TokenStream tokens) {
  tokens.skip_whitespace();
  const auto declaration = consume_declaration(tokens, false);
  return tokens.at_end() ? declaration : std::nullopt;
}

}  // namespace skiff::web::css
