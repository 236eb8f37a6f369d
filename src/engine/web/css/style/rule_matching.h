#pragma once

#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/css/selectors/matcher.h"
#include "engine/web/css/style/rule_set.h"
#include "url/url.h"

namespace skiff::web::css {

// A block of declarations that applies to an element, and how strongly.
// https://drafts.csswg.org/css-cascade/#cascade-sort
struct Match {
  enum class Origin : uint8_t { UserAgent, Markup, Author };

  auto normal_strength() const {
    return std::tuple(origin, -inwardness, is_inline, layer, specificity, order);
  }
  auto important_strength() const {
    return std::tuple(origin == Origin::UserAgent, inwardness, is_inline, -layer, specificity, order);
  }

  const DeclarationBlock* block;
  const url::Url* base_url;
  Origin origin = Origin::Author;
  // How many shadow trees deeper than the element its sheet is.
  int inwardness = 0;
  bool is_inline = false;
  int layer = 0;
  Specificity specificity;
  uint32_t order = 0;
  PseudoElement pseudo = PseudoElement::None;
  // Null for what attributes declare.
  const IndexedRule* rule = nullptr;
};

// Finds the rules that apply to elements. Use one only while the DOM and the sheets stand still.
class RuleMatcher {
 public:
  explicit RuleMatcher(Document& document) : document_(document) {}

  // With ancestors entered, most rules that need one are refused without a look at the tree.
  void enter(const Element& ancestor) { count_names(ancestor, 1); }
  void leave(const Element& ancestor) { count_names(ancestor, -1); }

  // For the element and its pseudo-elements, weakest first, until the next call. Every flat-tree ancestor
  // must have been entered.
  std::span<const Match> match(Element& element);
  const RuleSet* rules_of(Node& root);

 private:
  struct Scope {
    const RuleSet* rules;
    Matcher matcher;
  };
  static constexpr size_t filter_size = 4096;

  Scope& scope_of(Node& root);
  void hash_names(const Element& element);
  void count_names(const Element& element, int change);
  bool may_have_ancestors(const IndexedRule& rule) const;
  void try_rules(std::span<const IndexedRule> rules, Scope& scope, const Element& element, const Match& like);
  void try_own_scope(Scope& scope, const Element& element, const Match& like);
  void try_other_scopes(Element& element);

  Document& document_;
  std::unordered_map<const Node*, Scope> scopes_;
  std::optional<Scope> user_agent_;
  std::array<uint16_t, filter_size> ancestor_counts_{};
  std::vector<uint32_t> hashes_;
  std::vector<Match> matches_;
};

}  // namespace skiff::web::css
