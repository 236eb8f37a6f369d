#include "engine/web/css/cssom/style_rules.h"

#include "base/strings.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web {
namespace {

class RuleStyle final : public CSSStyleDeclaration {
 public:
  // `declarations` is a part of `rule`.
  RuleStyle(CSSRule& rule, RuleDeclarations& declarations) : rule_(&rule), declarations_(declarations) {}

  CSSRule* parent_rule() const override { return rule_; }
  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, rule_);
    CSSStyleDeclaration::Trace(visitor);
  }

 private:
  css::DeclarationBlock& block() override { return declarations_.block(*rule_); }
  void did_change() override { rule_->sheet().did_change(); }

  js::Member<CSSRule> rule_;
  RuleDeclarations& declarations_;
};

std::string braced(std::string_view head, std::string_view body) {
  return concat(head, " { ", body, body.empty() ? "}" : " }");
}

}  // namespace

css::DeclarationBlock& RuleDeclarations::block(const CSSRule& owner) {
  if (block_) return *block_;
  return block_.emplace(css::DeclarationBlock::parse(std::exchange(source_, {}), owner.sheet().is_quirks()));
}

CSSStyleDeclaration& RuleDeclarations::style(CSSRule& owner) {
  if (!style_) style_ = js::make<RuleStyle>(owner, *this);
  return *style_;
}

CSSStyleRule* enclosing_style_rule(CSSRule* rule) {
  while (rule && rule->kind() != CSSRule::Type::Style) rule = rule->parent_rule();
  return static_cast<CSSStyleRule*>(rule);
}

SharedSelectors parse_rule_selectors(css::TokenStream tokens, const CSSRule::Place& place) {
  const CSSStyleRule* outer = enclosing_style_rule(place.parent);
  return css::parse_selector_list(tokens.trimmed(),
                                  {&place.sheet.namespaces, outer ? outer->selectors() : nullptr});
}

void CSSStyleRule::set_selector_text(std::string_view text) {
  SharedSelectors parsed = parse_rule_selectors(css::TokenList(text).stream(), {sheet(), parent_rule()});
  if (!parsed) return;
  selectors_ = std::move(parsed);
  sheet().did_change();
}

std::string CSSStyleRule::css_text() {
  const std::string body = declarations.block(*this).serialize();
  if (!existing_rules() || existing_rules()->rules.empty()) return braced(selector_text(), body);
  return concat(selector_text(), " {\n", body.empty() ? "" : concat("  ", body, '\n'),
                css_rules().serialize_indented(), '}');
}

void CSSStyleRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, declarations);
  CSSGroupingRule::Trace(visitor);
}

void DeclarationsRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, declarations);
  CSSRule::Trace(visitor);
}

std::vector<double> CSSKeyframeRule::parse_keys(css::TokenStream tokens) {
  static const css::Grammar grammar("[ from | to | <percentage+> ]#");
  const css::Value keys =
      grammar.parse(tokens).value_or(css::Value::with_items(css::Value::Kind::Commas, {}));
  std::vector<double> percentages;
  for (const css::Value& key : keys.layers()) {
    if (key.number > 100) return {};
    percentages.push_back(key.is("to"_atom) ? 100 : key.number);
  }
  return percentages;
}

std::string CSSKeyframeRule::key_text() const {
  std::vector<std::string> keys;
  for (const double percentage : percentages_) keys.push_back(css::serialize_number(percentage) + '%');
  return join(keys, ", ");
}

Result<void> CSSKeyframeRule::set_key_text(std::string_view text) {
  std::vector<double> parsed = parse_keys(css::TokenList(text).stream());
  if (parsed.empty()) return fail(DomError::Syntax, concat("The key '", text, "' is invalid."));
  percentages_ = std::move(parsed);
  sheet().did_change();
  return {};
}

std::string CSSKeyframeRule::css_text() { return braced(key_text(), declarations.block(*this).serialize()); }

}  // namespace skiff::web
