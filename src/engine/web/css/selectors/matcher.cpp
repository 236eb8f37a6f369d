#include "engine/web/css/selectors/matcher.h"

#include <algorithm>

#include "base/strings.h"
#include "engine/web/css/selectors/element_tests.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web::css {
namespace {

using Kind = SimpleSelector::Kind;

const Element* host_of(const Node& node) {
  const ShadowRoot* root = containing_shadow_root(node);
  return root ? root->host() : nullptr;
}

const Element* sibling_of(const Element& element, bool next) {
  return next ? next_element_sibling(element) : previous_element_sibling(element);
}

bool has_same_type(const Element& a, const Element& b) { return a.is(b.ns(), b.local_name()); }

bool is_end_of_type(const Element& element, bool last) {
  for (const Element* sibling = sibling_of(element, last); sibling; sibling = sibling_of(*sibling, last))
    if (has_same_type(*sibling, element)) return false;
  return true;
}

// https://drafts.csswg.org/css-shadow-parts/#exportparts-attr
std::vector<std::string_view> exported_names(const Element& host,
                                             const std::vector<std::string_view>& names) {
  std::vector<std::string_view> exported;
  for (const std::string_view mapping : split(host.attribute_or_empty("exportparts"_atom), ',')) {
    const size_t colon = mapping.find(':');
    if (std::ranges::contains(names, trim(mapping.substr(0, colon))))
      exported.push_back(trim(colon == std::string_view::npos ? mapping : mapping.substr(colon + 1)));
  }
  return exported;
}

// The host that shows the element, under all of the `wanted` part names, to the tree of `viewer_host`.
const Element* part_host(const Element& element, const std::vector<std::string>& wanted,
                         const Element* viewer_host) {
  std::vector<std::string_view> names = split_on_whitespace(element.attribute_or_empty("part"_atom));
  for (const Element* host = host_of(element); host && !names.empty(); host = host_of(*host)) {
    if (host == viewer_host || host_of(*host) == viewer_host) {
      const auto is_named = [&](std::string_view name) { return std::ranges::contains(names, name); };
      return std::ranges::all_of(wanted, is_named) ? host : nullptr;
    }
    names = exported_names(*host, names);
  }
  return nullptr;
}

}  // namespace

bool Matcher::matches(const SelectorList& list, const Element& element) {
  for (const Selector& selector : list.selectors)
    if (!selector.has_pseudo_element() &&
        match_from(selector, selector.compounds.size() - 1, element) == Outcome::Match)
      return true;
  return false;
}

bool Matcher::applies(const Selector& selector, const Element& element, PseudoElement pseudo) {
  PseudoElement subject = PseudoElement::None;
  for (const CompoundSelector& compound : selector.compounds) {
    if (compound.combinator != Combinator::Pseudo) continue;
    if (subject != PseudoElement::None) return false;  // ::before::marker, which nothing draws
    const PseudoElement kind = compound.parts[0].pseudo_element;
    if (kind != PseudoElement::Slotted && kind != PseudoElement::Part) subject = kind;
  }
  return subject == pseudo && match_from(selector, selector.compounds.size() - 1, element) == Outcome::Match;
}

Matcher::Outcome Matcher::match_from(const Selector& selector, size_t index, const Element& element) {
  if (!matches_compound(selector.compounds[index], element)) return Outcome::FailsHere;
  return index == 0 ? Outcome::Match : match_left_of(selector, index, element);
}

Matcher::Outcome Matcher::match_left_of(const Selector& selector, size_t index, const Element& element) {
  const CompoundSelector& compound = selector.compounds[index];
  if (compound.combinator == Combinator::Pseudo) {
    const Element* origin = originating_element(compound.parts[0], element);
    return origin ? match_from(selector, index - 1, *origin) : Outcome::FailsHere;
  }
  if (compound.combinator == Combinator::Descendant || compound.combinator == Combinator::Child) {
    for (const Element* ancestor = parent_of(element); ancestor; ancestor = parent_of(*ancestor)) {
      const Outcome outcome = match_from(selector, index - 1, *ancestor);
      if (outcome == Outcome::Match || outcome == Outcome::FailsForAncestors) return outcome;
      if (compound.combinator == Combinator::Child) return Outcome::FailsForSiblings;
    }
    return Outcome::FailsForAncestors;
  }
  if (&element == context_.host) return Outcome::FailsForSiblings;
  for (const Element* sibling = previous_element_sibling(element); sibling;
       sibling = previous_element_sibling(*sibling)) {
    const Outcome outcome = match_from(selector, index - 1, *sibling);
    if (outcome != Outcome::FailsHere || compound.combinator == Combinator::NextSibling) return outcome;
  }
  return Outcome::FailsForSiblings;
}

// Inside a shadow tree, the host stands above the top-level elements and nothing stands above it.
const Element* Matcher::parent_of(const Element& element) const {
  const Node* parent = element.parent_node();
  if (!parent || &element == context_.host) return nullptr;
  if (parent->is_element()) return parent->as_element();
  return parent->is_shadow_root() && parent->parent_or_host() == context_.host ? context_.host : nullptr;
}

const Element* Matcher::originating_element(const SimpleSelector& pseudo, const Element& element) const {
  if (pseudo.pseudo_element == PseudoElement::Part) return part_host(element, pseudo.words, context_.host);
  if (pseudo.pseudo_element != PseudoElement::Slotted) return &element;
  if (element.is_html("slot"_atom) && element.is_in_shadow_tree()) return nullptr;
  const Element* slot = slot_of(element);
  while (slot && host_of(*slot) != context_.host) slot = slot_of(*slot);
  return slot;
}

bool Matcher::matches_compound(const CompoundSelector& compound, const Element& element) {
  const bool is_featureless = &element == context_.host && compound.combinator != Combinator::Pseudo;
  if (is_featureless && compound.parts.empty()) return false;
  for (const SimpleSelector& part : compound.parts)
    if (!(is_featureless ? matches_host(part, element) : matches_part(part, element))) return false;
  return true;
}

bool Matcher::matches_part(const SimpleSelector& part, const Element& element) {
  switch (part.kind) {
    case Kind::Type: return matches_type(part, element);
    case Kind::Id: return matches_id(part, element);
    case Kind::Class: return matches_class(part, element);
    case Kind::Attribute: return matches_attribute(part, element);
    case Kind::PseudoClass: return matches_pseudo_class(part, element);
    case Kind::PseudoElement: return !part.selectors || matches(*part.selectors, element);
    case Kind::Nesting: return part.selectors ? matches(*part.selectors, element) : is_scope(element);
    case Kind::Anchor: return &element == anchor_;
  }
  return false;
}

// https://drafts.csswg.org/css-scoping/#host-element-in-tree
bool Matcher::matches_host(const SimpleSelector& part, const Element& host) {
  using enum PseudoClass;
  if (part.kind == Kind::Nesting || part.kind == Kind::Anchor) return matches_part(part, host);
  if (part.pseudo_class == Host) return !part.selectors || Matcher({}).matches(*part.selectors, host);
  if (part.pseudo_class == HostContext) {
    for (const Node* node = &host; node; node = node->parent_or_host())
      if (node->is_element() && Matcher({}).matches(*part.selectors, *node->as_element())) return true;
    return false;
  }
  const PseudoClass pseudo = part.pseudo_class;
  return (pseudo == Is || pseudo == Where || pseudo == Scope || pseudo == Has) &&
         matches_pseudo_class(part, host);
}

bool Matcher::is_scope(const Element& element) const {
  if (context_.scope && !context_.scope->is_document()) return &element == context_.scope;
  return element.parent_node() && element.parent_node()->is_document();
}

bool Matcher::matches_pseudo_class(const SimpleSelector& part, const Element& element) {
  using enum PseudoClass;
  switch (part.pseudo_class) {
    case Is:
    case Where: return matches(*part.selectors, element);
    case Not: return !matches(*part.selectors, element);
    case Has: {
      const Element* outer_anchor = std::exchange(anchor_, &element);
      const bool found = std::ranges::any_of(part.selectors->selectors, [&](const Selector& selector) {
        return matches_relative(selector, element);
      });
      anchor_ = outer_anchor;
      return found;
    }
    case Scope: return is_scope(element);
    case FirstOfType: return is_end_of_type(element, false);
    case LastOfType: return is_end_of_type(element, true);
    case OnlyOfType: return is_end_of_type(element, false) && is_end_of_type(element, true);
    case NthChild:
    case NthOfType: return matches_nth(part, element, false);
    case NthLastChild:
    case NthLastOfType: return matches_nth(part, element, true);
    default: return matches_state(part, element);
  }
}

// Tries only the elements that the selector's combinators can reach from the anchor.
bool Matcher::matches_relative(const Selector& selector, const Element& anchor) {
  const std::vector<CompoundSelector>& compounds = selector.compounds;
  const auto goes_down = [](const CompoundSelector& compound) {
    return compound.combinator == Combinator::Descendant || compound.combinator == Combinator::Child;
  };
  const auto is_subject = [&](const Element& element) {
    return match_from(selector, compounds.size() - 1, element) == Outcome::Match;
  };
  const bool goes_deeper = compounds[1].combinator == Combinator::Descendant ||
                           std::any_of(compounds.begin() + 2, compounds.end(), goes_down);
  const bool is_host = &anchor == context_.host;
  const Node& inside = is_host ? *anchor.attached_shadow_root() : static_cast<const Node&>(anchor);
  size_t reach = SIZE_MAX;
  if (!goes_down(compounds[1]) &&
      !std::ranges::contains(compounds, Combinator::LaterSibling, &CompoundSelector::combinator))
    reach = compounds.size() - 1;
  const Element* top = goes_down(compounds[1]) ? first_element_child(inside) : next_element_sibling(inside);
  for (; top && reach > 0; top = next_element_sibling(*top), --reach) {
    if (is_subject(*top)) return true;
    if (!goes_deeper) continue;
    for (const Element& descendant : descendant_elements_of(*top))
      if (is_subject(descendant)) return true;
  }
  return false;
}

bool Matcher::counts_as_sibling(const SimpleSelector& part, const Element& element, const Element& sibling) {
  if (part.argument == PseudoArgument::Nth) return has_same_type(element, sibling);
  return !part.selectors || matches(*part.selectors, sibling);
}

bool Matcher::matches_nth(const SimpleSelector& part, const Element& element, bool from_end) {
  // Counting is cheapest in a short list. A long one is numbered once.
  constexpr int short_list = 16;
  if (!counts_as_sibling(part, element, element)) return false;
  uint32_t position = 1;
  const Element* sibling = sibling_of(element, from_end);
  for (int steps = 0; sibling && steps < short_list; ++steps, sibling = sibling_of(*sibling, from_end))
    position += counts_as_sibling(part, element, *sibling) ? 1 : 0;
  if (!sibling) return part.nth.matches(position);

  Positions& positions = positions_[&part];
  if (!positions.contains(&element)) {
    const Node& parent = *element.parent_node();
    position = 0;
    for (sibling = from_end ? last_element_child(parent) : first_element_child(parent); sibling;
         sibling = sibling_of(*sibling, !from_end))
      if (counts_as_sibling(part, element, *sibling)) positions[sibling] = ++position;
  }
  return part.nth.matches(positions[&element]);
}

}  // namespace skiff::web::css
