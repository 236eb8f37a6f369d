#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/atom.h"
#include "engine/web/css/selectors/pseudo.h"
#include "engine/web/css/syntax/an_plus_b.h"

// https://drafts.csswg.org/selectors/
namespace skiff::web::css {

struct SelectorList;

struct Specificity {
  uint16_t ids = 0;
  uint16_t classes = 0;
  uint16_t types = 0;

  Specificity& operator+=(const Specificity& other);
  auto operator<=>(const Specificity&) const = default;
};

enum class AttributeTest : uint8_t { Exists, Equals, Includes, DashMatch, Prefix, Suffix, Substring };
// `IgnoredInHtml` is for the attributes, such as `type`, whose values HTML compares without case.
enum class ValueCase : uint8_t { Default, IgnoredInHtml, Ignored, Sensitive };

struct SimpleSelector {
  enum class Kind : uint8_t {
    Type,  // `name` is empty for `*`
    Id,
    Class,
    Attribute,
    PseudoClass,
    PseudoElement,
    Nesting,  // `&`; `selectors` is the parent rule's list, or null for :scope
    Anchor,   // the element that a :has() argument starts from
  };

  Kind kind = Kind::Type;
  PseudoClass pseudo_class = PseudoClass::Never;
  PseudoElement pseudo_element = PseudoElement::None;
  PseudoArgument argument = PseudoArgument::None;
  AttributeTest test = AttributeTest::Exists;
  ValueCase value_case = ValueCase::Default;
  AnPlusB nth;
  // A type's, an attribute's or a pseudo's name.
  Atom name;
  Atom lower_name;
  // Absent for any namespace.
  std::optional<Atom> ns;
  // As written before `|`, if anything was.
  std::optional<Atom> prefix;
  // An id, a class, or an attribute's value.
  std::string value;
  std::vector<std::string> words;
  std::shared_ptr<const SelectorList> selectors;
};

// A pseudo-element starts a compound of its own, joined by `Pseudo`.
enum class Combinator : uint8_t { None, Descendant, Child, NextSibling, LaterSibling, Pseudo };

struct CompoundSelector {
  // How it relates to the compound on its left.
  Combinator combinator = Combinator::None;
  std::vector<SimpleSelector> parts;
};

struct Selector {
  // Left to right; never empty.
  std::vector<CompoundSelector> compounds;
  Specificity specificity;

  // ::slotted() and ::part() count, though they select elements.
  bool has_pseudo_element() const { return compounds.back().combinator == Combinator::Pseudo; }
};

struct SelectorList {
  std::vector<Selector> selectors;
  // How many compounds a match can have under way at once, through arguments and parent rules.
  uint32_t depth = 0;
};

Specificity specificity_of(const std::vector<CompoundSelector>& compounds);

// https://drafts.csswg.org/cssom/#serializing-selectors
std::string serialize(const SelectorList& list);

}  // namespace skiff::web::css
