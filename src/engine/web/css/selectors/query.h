#pragma once

#include "engine/web/dom/node_list.h"

// Each fails with a SyntaxError if the selector is invalid.
// https://dom.spec.whatwg.org/#scope-match-a-selectors-string
namespace skiff::web {

Result<Element*> query_selector(Node& root, std::string_view selectors);
Result<NodeList*> query_selector_all(Node& root, std::string_view selectors);
Result<bool> matches(Element& element, std::string_view selectors);
Result<Element*> closest(Element& element, std::string_view selectors);

inline Result<bool> webkit_matches_selector(Element& element, std::string_view selectors) {
  return matches(element, selectors);
}

}  // namespace skiff::web
