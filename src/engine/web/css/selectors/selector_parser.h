#pragma once

#include <unordered_map>

#include "engine/web/css/selectors/selector.h"

namespace skiff::web::css {

// A sheet's @namespace rules. The empty prefix is the default namespace.
using NamespaceMap = std::unordered_map<Atom, Atom>;

struct SelectorOptions {
  const NamespaceMap* namespaces = nullptr;
  // For a nested style rule: what `&` stands for, and what a selector without one is relative to.
  std::shared_ptr<const SelectorList> parent;
};

// Null if it is invalid, or nests too deeply to be matched safely.
std::shared_ptr<const SelectorList> parse_selector_list(TokenStream tokens,
                                                        const SelectorOptions& options = {});
std::shared_ptr<const SelectorList> parse_selector_list(std::string_view text,
                                                        const SelectorOptions& options = {});

}  // namespace skiff::web::css
