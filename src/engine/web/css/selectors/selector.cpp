#include "engine/web/css/selectors/selector.h"

#include <algorithm>

#include "base/css_escape.h"
#include "base/strings.h"

namespace skiff::web::css {
namespace {

using Kind = SimpleSelector::Kind;

Specificity greatest_specificity(const SelectorList& list) {
  Specificity greatest;
  for (const Selector& selector : list.selectors) greatest = std::max(greatest, selector.specificity);
  return greatest;
}

// https://drafts.csswg.org/selectors/#specificity-rules
Specificity specificity_of(const SimpleSelector& part) {
  if (part.pseudo_class == PseudoClass::Where) return {};
  Specificity total = part.selectors ? greatest_specificity(*part.selectors) : Specificity();
  const bool is_logical = part.pseudo_class == PseudoClass::Is || part.pseudo_class == PseudoClass::Not ||
                          part.pseudo_class == PseudoClass::Has;
  switch (part.kind) {
    case Kind::Id: return {.ids = 1};
    case Kind::Class:
    case Kind::Attribute:
    case Kind::PseudoClass: return is_logical ? total : total += {.classes = 1};
    case Kind::Type:
    case Kind::PseudoElement: return part.name.empty() ? total : total += {.types = 1};
    default: return total;
  }
}

std::string qualified_name(const SimpleSelector& part) {
  const std::string name = part.name.empty() ? "*" : css_identifier(part.name);
  if (!part.prefix) return name;
  return concat(part.ns ? css_identifier(*part.prefix) : "*", '|', name);
}

std::string serialize_attribute(const SimpleSelector& part) {
  constexpr auto operators = std::to_array<std::string_view>({"", "=", "~=", "|=", "^=", "$=", "*="});
  std::string text = concat('[', qualified_name(part), operators[static_cast<size_t>(part.test)]);
  if (part.test != AttributeTest::Exists) text += css_string(part.value);
  if (part.value_case == ValueCase::Ignored) text += " i";
  if (part.value_case == ValueCase::Sensitive) text += " s";
  return text + ']';
}

std::string serialize_argument(const SimpleSelector& part) {
  if (part.argument == PseudoArgument::Anything) return part.value;
  if (part.argument == PseudoArgument::Nth || part.argument == PseudoArgument::NthOf)
    return part.nth.serialize() + (part.selectors ? " of " + serialize(*part.selectors) : "");
  if (part.selectors) return serialize(*part.selectors);
  std::vector<std::string> words;
  words.reserve(part.words.size());
  for (const std::string& word : part.words)
    words.push_back(word.empty() || word.contains('*') ? css_string(word) : css_identifier(word));
  return join(words, part.argument == PseudoArgument::Languages ? ", " : " ");
}

std::string serialize_part(const SimpleSelector& part, bool is_alone) {
  switch (part.kind) {
    case Kind::Type: return part.name.empty() && !part.prefix && !is_alone ? "" : qualified_name(part);
    case Kind::Id: return '#' + css_identifier(part.value);
    case Kind::Class: return '.' + css_identifier(part.value);
    case Kind::Attribute: return serialize_attribute(part);
    case Kind::Nesting: return "&";
    case Kind::Anchor: return "";
    default: break;
  }
  const std::string name = concat(part.kind == Kind::PseudoClass ? ":" : "::", css_identifier(part.name));
  return part.argument == PseudoArgument::None ? name : concat(name, '(', serialize_argument(part), ')');
}

std::string serialize_selector(const Selector& selector) {
  constexpr auto combinators = std::to_array<std::string_view>({"", " ", " > ", " + ", " ~ ", ""});
  const std::vector<CompoundSelector>& compounds = selector.compounds;
  std::string text;
  for (size_t index = 0; index < compounds.size(); ++index) {
    const bool precedes_pseudo =
        index + 1 < compounds.size() && compounds[index + 1].combinator == Combinator::Pseudo;
    text += combinators[static_cast<size_t>(compounds[index].combinator)];
    for (const SimpleSelector& part : compounds[index].parts)
      text += serialize_part(part, compounds[index].parts.size() == 1 && !precedes_pseudo);
  }
  return text.starts_with(' ') ? text.substr(1) : text;
}

}  // namespace

Specificity& Specificity::operator+=(const Specificity& other) {
  const auto add = [](uint16_t& sum, uint16_t more) { sum = std::min<int>(sum + more, UINT16_MAX); };
  add(ids, other.ids);
  add(classes, other.classes);
  add(types, other.types);
  return *this;
}

Specificity specificity_of(const std::vector<CompoundSelector>& compounds) {
  Specificity total;
  for (const CompoundSelector& compound : compounds)
    for (const SimpleSelector& part : compound.parts) total += specificity_of(part);
  return total;
}

std::string serialize(const SelectorList& list) {
  std::string text;
  for (const Selector& selector : list.selectors)
    text += (text.empty() ? "" : ", ") + serialize_selector(selector);
  return text;
}

}  // namespace skiff::web::css
