#include "engine/web/css/selectors/query.h"

#include "base/strings.h"
#include "engine/js/errors.h"
#include "engine/web/css/selectors/element_tests.h"
#include "engine/web/css/selectors/matcher.h"
#include "engine/web/css/selectors/selector_parser.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {
namespace {

using css::Combinator;
using css::SimpleSelector;

// The result lasts until the next call.
Result<const css::SelectorList*> parse_cached(std::string_view text) {
  constexpr size_t max_entries = 512;
  thread_local std::unordered_map<std::string, std::shared_ptr<const css::SelectorList>, StringHash,
                                  std::equal_to<>>
      cache;
  auto entry = cache.find(text);
  if (entry == cache.end()) {
    if (cache.size() == max_entries) cache.clear();
    entry = cache.emplace(text, css::parse_selector_list(text)).first;
  }
  if (!entry->second) return fail(DomError::Syntax, concat('\'', text, "' is not a valid selector."));
  return entry->second.get();
}

css::Matcher matcher_for(const Node& scope) {
  const ShadowRoot* root = scope.is_in_shadow_tree() ? containing_shadow_root(scope) : nullptr;
  return css::Matcher({.scope = &scope, .host = root ? root->host() : nullptr});
}

// Where matches can be: one element, or the descendants of one node, or nowhere.
struct Candidates {
  Element* only = nullptr;
  const Node* under = nullptr;
};

// An id in the selector narrows the search to that element or its subtree.
Candidates find_candidates(const css::SelectorList& list, Node& root) {
  Document& document = root.document();
  if (list.selectors.size() != 1 || !root.is_in_document_tree() || document.in_quirks_mode())
    return {.under = &root};
  const std::vector<css::CompoundSelector>& compounds = list.selectors[0].compounds;
  for (size_t index = compounds.size(); index-- > 0;) {
    const auto id =
        std::ranges::find(compounds[index].parts, SimpleSelector::Kind::Id, &SimpleSelector::kind);
    if (id == compounds[index].parts.end()) continue;
    Element* element = document.get_element_by_id(id->value);
    if (!element) return {};
    if (!document.has_unique_id(id->value)) continue;
    const bool is_inside = element != &root && root.contains(element);
    if (index + 1 == compounds.size()) return {.only = is_inside ? element : nullptr};
    const Combinator next = compounds[index + 1].combinator;
    if (is_inside && (next == Combinator::Descendant || next == Combinator::Child)) return {.under = element};
  }
  return {.under = &root};
}

// Calls `found` with each match in tree order until it returns false.
template <class Found>
void for_each_match(const css::SelectorList& list, Node& root, Found found) {
  css::Matcher matcher = matcher_for(root);
  const Candidates candidates = find_candidates(list, root);
  if (candidates.only && matcher.matches(list, *candidates.only)) found(*candidates.only);
  if (!candidates.under) return;
  const auto scan = [&](auto might_match) {
    for (Element& element : descendant_elements_of(*candidates.under))
      if (might_match(element) && matcher.matches(list, element) && !found(element)) return;
  };
  // The subject's tag or class turns most elements away before the matcher sees them.
  const std::vector<SimpleSelector>& subject = list.selectors[0].compounds.back().parts;
  const SimpleSelector* key = list.selectors.size() == 1 && !subject.empty() ? subject.data() : nullptr;
  if (key && key->kind == SimpleSelector::Kind::Type && !key->name.empty())
    scan([key](const Element& element) {
      return element.local_name() == key->lower_name || element.local_name() == key->name;
    });
  else if (key && key->kind == SimpleSelector::Kind::Class)
    scan([key](const Element& element) { return css::matches_class(*key, element); });
  else
    scan([](const Element&) { return true; });
}

}  // namespace

Result<Element*> query_selector(Node& root, std::string_view selectors) {
  Element* first = nullptr;
  for_each_match(*TRY(parse_cached(selectors)), root, [&](Element& element) {
    first = &element;
    return false;
  });
  return first;
}

Result<NodeList*> query_selector_all(Node& root, std::string_view selectors) {
  auto* all = js::make<StaticNodeList>();
  for_each_match(*TRY(parse_cached(selectors)), root, [&](Element& element) {
    all->append(element);
    return true;
  });
  return all;
}

Result<bool> matches(Element& element, std::string_view selectors) {
  return matcher_for(element).matches(*TRY(parse_cached(selectors)), element);
}

Result<Element*> closest(Element& element, std::string_view selectors) {
  const css::SelectorList& list = *TRY(parse_cached(selectors));
  css::Matcher matcher = matcher_for(element);
  Element* ancestor = &element;
  while (ancestor && !matcher.matches(list, *ancestor)) ancestor = ancestor->parent_element();
  return ancestor;
}

}  // namespace skiff::web
