#pragma once

#include <string>
#include <vector>

namespace skiff::web {

class Node;
class ShadowRoot;

// Which shadow roots to write, as declarative ones.
struct ShadowRootSelection {
  bool all = false;
  bool serializable = false;
  std::vector<ShadowRoot*> listed;
};

// https://html.spec.whatwg.org/#serialising-html-fragments
std::string serialize_children(const Node& node, const ShadowRootSelection& shadow_roots = {});
// With the node's own markup.
std::string serialize_node(const Node& node, const ShadowRootSelection& shadow_roots = {});

}  // namespace skiff::web
