#pragma once

#include "engine/js/wrappable.h"

// https://drafts.csswg.org/cssom/#css-rules
namespace skiff::web {

class CSSStyleSheet;

class CSSRule : public js::Wrappable {
  SKIFF_INTERFACE(CSSRule);

 public:
  // Up to Supports, the numbers are those that script sees.
  enum class Type : uint8_t {
    Style = 1,
    Import = 3,
    Media = 4,
    FontFace = 5,
    Keyframes = 7,
    Keyframe = 8,
    Namespace = 10,
    Supports = 12,
    LayerBlock,
    LayerStatement,
    Property,
    Container,
    NestedDeclarations,
  };
  struct Place {
    CSSStyleSheet& sheet;
    CSSRule* parent = nullptr;
  };

  CSSRule(Type type, const Place& place);

  Type kind() const { return kind_; }
  // The sheet that it was made for, even after it has been removed.
  CSSStyleSheet& sheet() const { return *sheet_; }
  void detach() { is_detached_ = true; }

  virtual std::string css_text() = 0;
  void set_css_text(std::string_view) {}
  uint16_t type() const { return kind_ <= Type::Supports ? std::to_underlying(kind_) : 0; }
  CSSRule* parent_rule() const { return is_detached_ ? nullptr : parent_.Get(); }
  CSSStyleSheet* parent_style_sheet() const;

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<CSSStyleSheet> sheet_;
  js::Member<CSSRule> parent_;
  Type kind_;
  bool is_detached_ = false;
};

class CSSRuleList final : public js::Wrappable {
  SKIFF_INTERFACE(CSSRuleList);

 public:
  uint32_t length() const { return rules.size(); }
  CSSRule* item(uint32_t index) const { return index < length() ? rules[index].Get() : nullptr; }

  // https://drafts.csswg.org/cssom/#insert-a-css-rule
  Result<uint32_t> insert(std::string_view text, uint32_t index, const CSSRule::Place& place);
  Result<void> remove(uint32_t index);
  // Each on a line of its own, indented.
  std::string serialize_indented() const;

  void Trace(js::Visitor* visitor) const override;

  std::vector<js::Member<CSSRule>> rules;
};

class CSSGroupingRule : public CSSRule {
  SKIFF_INTERFACE(CSSGroupingRule);

 public:
  using CSSRule::CSSRule;

  CSSRuleList& css_rules();
  // Most style rules have none, and no list either.
  const CSSRuleList* existing_rules() const { return rules_; }
  Result<uint32_t> insert_rule(std::string_view text, uint32_t index) {
    return css_rules().insert(text, index, {sheet(), this});
  }
  Result<void> delete_rule(uint32_t index) { return css_rules().remove(index); }

  void Trace(js::Visitor* visitor) const override;

 protected:
  std::string serialize_block(std::string_view head);

 private:
  js::Member<CSSRuleList> rules_;
};

}  // namespace skiff::web
