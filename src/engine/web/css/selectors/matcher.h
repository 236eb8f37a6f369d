#pragma once

#include <unordered_map>

#include "engine/web/css/selectors/selector.h"
#include "engine/web/dom/element.h"

namespace skiff::web::css {

struct MatchContext {
  // What :scope stands for; the root element if null.
  const Node* scope = nullptr;
  // The host of the shadow tree that the selector belongs to; null in a document.
  const Element* host = nullptr;
};

// Matches from right to left. It remembers sibling positions, so use one only while the DOM stands still.
class Matcher {
 public:
  explicit Matcher(const MatchContext& context) : context_(context) {}

  // As the DOM's methods match: a selector with a pseudo-element never does.
  bool matches(const SelectorList& list, const Element& element);
  // As a style rule matches the element or one of its pseudo-elements, ::slotted() and ::part() included.
  bool applies(const Selector& selector, const Element& element, PseudoElement pseudo = PseudoElement::None);

 private:
  // How far a failure reaches. Knowing it keeps backtracking from being exponential.
  enum class Outcome : uint8_t { Match, FailsHere, FailsForSiblings, FailsForAncestors };
  using Positions = std::unordered_map<const Element*, uint32_t>;

  Outcome match_from(const Selector& selector, size_t index, const Element& element);
  Outcome match_left_of(const Selector& selector, size_t index, const Element& element);
  bool matches_compound(const CompoundSelector& compound, const Element& element);
  bool matches_part(const SimpleSelector& part, const Element& element);
  bool matches_host(const SimpleSelector& part, const Element& host);
  bool matches_pseudo_class(const SimpleSelector& part, const Element& element);
  bool matches_relative(const Selector& selector, const Element& anchor);
  bool matches_nth(const SimpleSelector& part, const Element& element, bool from_end);
  bool counts_as_sibling(const SimpleSelector& part, const Element& element, const Element& sibling);
  bool is_scope(const Element& element) const;
  const Element* parent_of(const Element& element) const;
  const Element* originating_element(const SimpleSelector& pseudo, const Element& element) const;

  MatchContext context_;
  const Element* anchor_ = nullptr;
  std::unordered_map<const SimpleSelector*, Positions> positions_;
};

}  // namespace skiff::web::css
