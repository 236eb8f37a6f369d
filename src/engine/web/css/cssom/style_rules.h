#pragma once

#include "engine/web/css/cssom/css_rule.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/css/selectors/selector.h"

// The rules that hold declarations.
namespace skiff::web {

// Most rules never match, so their declarations stay text until someone asks.
class RuleDeclarations {
 public:
  explicit RuleDeclarations(std::string source) : source_(std::move(source)) {}

  css::DeclarationBlock& block(const CSSRule& owner);
  CSSStyleDeclaration& style(CSSRule& owner);
  void Trace(js::Visitor* visitor) const { js::trace(visitor, style_); }

 private:
  std::string source_;
  std::optional<css::DeclarationBlock> block_;
  js::Member<CSSStyleDeclaration> style_;
};

using SharedSelectors = std::shared_ptr<const css::SelectorList>;

class CSSStyleRule final : public CSSGroupingRule {
  SKIFF_INTERFACE(CSSStyleRule);

 public:
  CSSStyleRule(const Place& place, SharedSelectors selectors, std::string source)
      : CSSGroupingRule(Type::Style, place),
        declarations(std::move(source)),
        selectors_(std::move(selectors)) {}

  const SharedSelectors& selectors() const { return selectors_; }
  std::string selector_text() const { return serialize(*selectors_); }
  void set_selector_text(std::string_view text);
  CSSStyleDeclaration& style() { return declarations.style(*this); }
  std::string css_text() override;
  void Trace(js::Visitor* visitor) const override;

  RuleDeclarations declarations;

 private:
  SharedSelectors selectors_;
};

// A rule that is nothing but declarations.
class DeclarationsRule : public CSSRule {
 public:
  DeclarationsRule(Type type, const Place& place, std::string source)
      : CSSRule(type, place), declarations(std::move(source)) {}

  CSSStyleDeclaration& style() { return declarations.style(*this); }
  void Trace(js::Visitor* visitor) const override;

  RuleDeclarations declarations;
};

// https://drafts.csswg.org/css-nesting/#the-cssnestrule
class CSSNestedDeclarations final : public DeclarationsRule {
  SKIFF_INTERFACE(CSSNestedDeclarations);

 public:
  CSSNestedDeclarations(const Place& place, std::string source)
      : DeclarationsRule(Type::NestedDeclarations, place, std::move(source)) {}
  std::string css_text() override { return declarations.block(*this).serialize(); }
};

class CSSKeyframeRule final : public DeclarationsRule {
  SKIFF_INTERFACE(CSSKeyframeRule);

 public:
  CSSKeyframeRule(const Place& place, std::vector<double> percentages, std::string source)
      : DeclarationsRule(Type::Keyframe, place, std::move(source)), percentages_(std::move(percentages)) {}
  // Empty if it is invalid.
  static std::vector<double> parse_keys(css::TokenStream tokens);

  const std::vector<double>& percentages() const { return percentages_; }
  std::string key_text() const;
  Result<void> set_key_text(std::string_view text);
  std::string css_text() override;

 private:
  std::vector<double> percentages_;
};

// The nearest style rule at or above `rule`, which nested selectors are relative to.
CSSStyleRule* enclosing_style_rule(CSSRule* rule);
SharedSelectors parse_rule_selectors(css::TokenStream tokens, const CSSRule::Place& place);

}  // namespace skiff::web
