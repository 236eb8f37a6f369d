#pragma once

#include <unordered_map>

#include "engine/web/css/selectors/selector.h"
#include "engine/web/css/style/style_engine.h"

namespace skiff::web {
class CSSFontFaceRule;
class CSSKeyframesRule;
class CSSPropertyRule;
class CSSRule;
class CSSRuleList;
class CSSStyleSheet;
class RuleDeclarations;
}  // namespace skiff::web

namespace skiff::web::css {

// Names are hashed without case, and salted by their kind. A collision costs only a wasted match.
enum class NameKind : uint8_t { Tag, Id, Class, Attribute };
uint32_t hash_name(NameKind kind, std::string_view name);

// One selector of one rule.
struct IndexedRule {
  const Selector* selector;
  CSSRule* rule;
  RuleDeclarations* declarations;
  // Names that ancestors must have, up to the first 0.
  std::array<uint32_t, 4> ancestor_hashes;
  uint32_t order;
  uint16_t layer;
  // What it styles; None for ::slotted() and ::part(), which select elements.
  PseudoElement pseudo;
};

// The rules of a tree scope that apply at one viewport size, by a name that their subject must have. It
// points into the sheets, so any change to one must discard it.
class RuleSet {
 public:
  RuleSet(std::span<CSSStyleSheet* const> sheets, ViewportSize viewport);

  ViewportSize viewport() const { return viewport_; }
  std::span<const IndexedRule> find(uint32_t name_hash) const;
  // Later layers rank higher, and rules outside any layer highest.
  uint16_t rank_of(const IndexedRule& rule) const { return layer_ranks_[rule.layer]; }

  std::vector<IndexedRule> universal;
  // For elements of other scopes: the host, what is slotted, and the parts of inner trees.
  std::vector<IndexedRule> for_host;
  std::vector<IndexedRule> for_slotted;
  std::vector<IndexedRule> for_parts;
  std::vector<const Selector*> selectors;
  std::unordered_map<std::string, CSSKeyframesRule*> keyframes;
  std::vector<CSSFontFaceRule*> font_faces;
  std::unordered_map<Atom, const CSSPropertyRule*> registered_properties;
  bool has_attribute_keys = false;

 private:
  struct Layer {
    std::string name;
    std::vector<uint16_t> children;
  };

  void add_sheet(CSSStyleSheet& sheet, uint16_t layer);
  void add_rules(const CSSRuleList* list, uint16_t layer);
  void add_rule(CSSRule& rule, uint16_t layer);
  void add_selector(const Selector& selector, CSSRule& rule, RuleDeclarations& declarations, uint16_t layer);
  uint16_t layer_in(uint16_t parent, std::string_view dotted_name);
  void rank_layers(uint16_t layer, uint16_t& next_rank);

  ViewportSize viewport_;
  std::unordered_map<uint32_t, std::vector<IndexedRule>> by_name_;
  std::vector<Layer> layers_{{}};
  std::vector<uint16_t> layer_ranks_;
};

}  // namespace skiff::web::css
