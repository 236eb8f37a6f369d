#include "engine/web/css/cssom/rule_builder.h"

#include "base/strings.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/cssom/sheet_loading.h"
#include "engine/web/css/cssom/style_rules.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web {
namespace {

using css::RawRule;
using css::TokenStream;
using css::TokenType;
using Place = CSSRule::Place;

constexpr int max_nesting = 32;

CSSRule* build_rule(const RawRule& raw, const Place& place);

void append(CSSRuleList& list, CSSRule* rule) {
  const bool must_lead =
      rule && (rule->kind() == CSSRule::Type::Import || rule->kind() == CSSRule::Type::Namespace);
  if (rule && !must_lead) list.rules.emplace_back(rule);
}

bool may_hold_rules(TokenStream block) {
  while (!block.at_end())
    if (const css::Token& token = block.next(); token.is(TokenType::Braces) || token.is(TokenType::AtKeyword))
      return true;
  return false;
}

// Takes the declarations from `next` up to the next rule, as text.
std::string take_declarations(std::span<const css::BlockItem>& next) {
  std::string text;
  for (; !next.empty() && std::holds_alternative<css::Declaration>(next.front()); next = next.subspan(1)) {
    const auto& declaration = std::get<css::Declaration>(next.front());
    text += concat(declaration.name, ':', declaration.value.source(),
                   declaration.important ? "!important;" : ";");
  }
  return text;
}

void add_nested_items(CSSGroupingRule& group, std::span<const css::BlockItem> items) {
  const Place inside{group.sheet(), &group};
  while (!items.empty()) {
    if (const auto* raw = std::get_if<RawRule>(&items.front())) {
      append(group.css_rules(), build_rule(*raw, inside));
      items = items.subspan(1);
    } else {
      append(group.css_rules(), js::make<CSSNestedDeclarations>(inside, take_declarations(items)));
    }
  }
}

CSSRule* fill(CSSGroupingRule* group, TokenStream block) {
  if (enclosing_style_rule(group)) {
    add_nested_items(*group, css::parse_block_contents(block));
    return group;
  }
  for (const RawRule& raw : css::parse_rule_list(block))
    append(group->css_rules(), build_rule(raw, {group->sheet(), group}));
  return group;
}

CSSRule* build_style_rule(TokenStream prelude, TokenStream block, const Place& place) {
  SharedSelectors selectors = parse_rule_selectors(prelude, place);
  if (!selectors) return nullptr;
  if (!may_hold_rules(block))
    return js::make<CSSStyleRule>(place, std::move(selectors), std::string(block.source()));
  const std::vector<css::BlockItem> all = css::parse_block_contents(block);
  std::span items(all);
  auto* rule = js::make<CSSStyleRule>(place, std::move(selectors), take_declarations(items));
  add_nested_items(*rule, items);
  return rule;
}

CSSRule* build_keyframe(TokenStream prelude, TokenStream block, const Place& place) {
  std::vector<double> keys = CSSKeyframeRule::parse_keys(prelude);
  return keys.empty() ? nullptr
                      : js::make<CSSKeyframeRule>(place, std::move(keys), std::string(block.source()));
}

CSSRule* build_keyframes(TokenStream prelude, TokenStream block, const Place& place) {
  const css::Token& name = prelude.next();
  if ((!name.is(TokenType::Ident) && !name.is(TokenType::String)) || !prelude.at_end()) return nullptr;
  auto* rule = js::make<CSSKeyframesRule>(place, name.value, *js::make<CSSRuleList>());
  for (const RawRule& raw : css::parse_rule_list(block))
    append(rule->css_rules(), build_rule(raw, {place.sheet, rule}));
  return rule;
}

std::optional<std::string> consume_address(TokenStream& tokens) {
  static const css::Grammar grammar("<url> | <string>");
  return grammar.consume(tokens).transform([](const css::Value& value) { return value.text(); });
}

CSSRule* build_import(TokenStream tokens, const Place& place) {
  std::optional<std::string> href = consume_address(tokens);
  if (!href || place.sheet.is_constructed()) return nullptr;
  CSSImportRule::Details details{std::move(*href)};
  if (tokens.peek().is_ident("layer") || tokens.peek().is_function("layer"))
    details.layer_name = TokenStream::contents_of(tokens.next()).trimmed().source();
  tokens.skip_whitespace();
  if (tokens.peek().is_function("supports")) {
    details.supports_text = TokenStream::contents_of(tokens.next()).trimmed().source();
    details.is_supported =
        css::evaluate_supports(css::TokenList(concat('(', *details.supports_text, ')')).stream())
            .value_or(false);
  }
  return js::make<CSSImportRule>(place, std::move(details),
                                 *js::make<MediaList>(&place.sheet, tokens.source()));
}

CSSRule* build_namespace(TokenStream tokens, const Place& place) {
  const Atom prefix(tokens.peek().is(TokenType::Ident) ? tokens.next().value : "");
  const std::optional<std::string> uri = consume_address(tokens);
  return uri && tokens.at_end() ? js::make<CSSNamespaceRule>(place, prefix, Atom(*uri)) : nullptr;
}

CSSRule* build_layer_statement(TokenStream tokens, const Place& place) {
  std::vector<std::string> names;
  do names.emplace_back(tokens.take_until(TokenType::Comma).trimmed().source());
  while (tokens.skip(TokenType::Comma));
  return std::ranges::contains(names, "") ? nullptr
                                          : js::make<CSSLayerStatementRule>(place, std::move(names));
}

CSSFontFaceRule::Descriptors descriptors_in(TokenStream block) {
  CSSFontFaceRule::Descriptors descriptors;
  for (const css::BlockItem& item : css::parse_block_contents(block))
    if (const auto* declaration = std::get_if<css::Declaration>(&item))
      descriptors.emplace_back(to_ascii_lower(declaration->name), declaration->value.source());
  return descriptors;
}

CSSRule* build_property(TokenStream prelude, TokenStream block, const Place& place) {
  CSSPropertyRule::Details details{Atom(prelude.peek().value)};
  for (const auto& [name, value] : descriptors_in(block)) {
    if (name == "syntax") details.syntax = css::TokenList(value).stream().peek().value;
    if (name == "inherits") details.inherits = equals_ignoring_case(value, "true");
    if (name == "initial-value") details.initial_value = value;
  }
  if (!css::is_custom_property(details.name) || details.syntax.empty() ||
      (details.syntax != "*" && !details.initial_value))
    return nullptr;
  return js::make<CSSPropertyRule>(place, std::move(details));
}

CSSRule* build_block_rule(std::string_view name, TokenStream prelude, TokenStream block, const Place& place) {
  if (place.parent && place.parent->kind() == CSSRule::Type::Keyframes)
    return name.empty() ? build_keyframe(prelude, block, place) : nullptr;
  if (name.empty()) return build_style_rule(prelude, block, place);
  if (name == "media")
    return fill(js::make<CSSMediaRule>(place, *js::make<MediaList>(&place.sheet, prelude.source())), block);
  if (name == "layer") return fill(js::make<CSSLayerBlockRule>(place, prelude.source()), block);
  if (name == "container") return fill(js::make<CSSContainerRule>(place, prelude.source()), block);
  if (name == "keyframes" || name == "-webkit-keyframes") return build_keyframes(prelude, block, place);
  if (name == "font-face") return js::make<CSSFontFaceRule>(place, descriptors_in(block));
  if (name == "property") return build_property(prelude, block, place);
  const std::optional<bool> is_supported =
      name == "supports" ? css::evaluate_supports(prelude) : std::nullopt;
  return is_supported ? fill(js::make<CSSSupportsRule>(place, prelude.source(), *is_supported), block)
                      : nullptr;
}

CSSRule* build_rule(const RawRule& raw, const Place& place) {
  int depth = 0;
  for (const CSSRule* above = place.parent; above; above = above->parent_rule()) ++depth;
  if (depth > max_nesting) return nullptr;
  const std::string name = to_ascii_lower(raw.at_name);
  const TokenStream prelude = raw.prelude.trimmed();
  if (raw.block) return build_block_rule(name, prelude, *raw.block, place);
  if (place.parent && place.parent->kind() == CSSRule::Type::Keyframes) return nullptr;
  if (name == "import") return build_import(prelude, place);
  if (name == "namespace") return build_namespace(prelude, place);
  return name == "layer" ? build_layer_statement(prelude, place) : nullptr;
}

}  // namespace

void build_sheet_rules(std::string_view text, CSSStyleSheet& sheet, CSSRuleList& list) {
  const css::TokenList tokens(text);
  bool is_past_preamble = false;
  for (const RawRule& raw : css::parse_stylesheet(tokens.stream())) {
    CSSRule* rule = build_rule(raw, {sheet});
    if (!rule) continue;
    is_past_preamble = is_past_preamble || raw.block;
    is_past_preamble ? append(list, rule) : void(list.rules.emplace_back(rule));
    if (!is_past_preamble) activate_rule(*rule);
  }
}

CSSRule* build_one_rule(std::string_view text, const Place& place) {
  const css::TokenList tokens(text);
  const std::optional<RawRule> raw = css::parse_rule(tokens.stream());
  return raw ? build_rule(*raw, place) : nullptr;
}

void activate_rule(CSSRule& rule) {
  if (auto* import = js::downcast<CSSImportRule>(&rule)) load_import(*import);
  if (const auto* name = js::downcast<CSSNamespaceRule>(&rule))
    rule.sheet().namespaces[name->prefix()] = name->namespace_uri();
}

}  // namespace skiff::web
