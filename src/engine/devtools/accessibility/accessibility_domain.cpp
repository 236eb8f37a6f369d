#include <ranges>

#include "base/strings.h"
#include "engine/devtools/accessibility/ax_properties.h"
#include "engine/devtools/node_lookup.h"
#include "engine/page/page.h"

namespace skiff::devtools {
namespace {

using Nodes = std::vector<const AxNode*>;

// An Accessibility.AXNode. An ignored one has no name and the role `none`, unless `reveals` is set.
Json to_json(const AxTree& tree, const AxNode& node, bool reveals = false) {
  const bool is_told = reveals || !node.is_ignored();
  Json json{{"nodeId", concat(node.id)}, {"ignored", node.is_ignored()}};
  if (node.is_ignored())
    json.set("ignoredReasons",
             Json::array().push({{"name", node.ignored_because}, {"value", ax_value("boolean", true)}}));
  json.set("role", is_told ? ax_value(is_ascii_upper(node.role.front()) ? "internalRole" : "role", node.role)
                           : ax_value("role", "none"));
  if (is_told) json.set("name", ax_value("computedString", tree.name_of(node)));
  if (!node.is_ignored()) add_details(json, tree, node);
  if (node.parent) json.set("parentId", concat(node.parent->id));
  Json children = Json::array();
  for (const AxNode* child : node.children) children.push(concat(child->id));
  json.set("childIds", std::move(children));
  if (node.has_dom_node()) json.set("backendDOMNodeId", node.id);
  if (&node == &tree.root() && node.source != observe::no_node)
    json.set("frameId", page::Frame::of(tree.dom_node(node.source).document())->id());
  return json;
}

Json list_of(const AxTree& tree, const Nodes& nodes, bool reveals = false) {
  Json list = Json::array();
  for (const AxNode* node : nodes) list.push(to_json(tree, *node, reveals));
  return std::move(Json().set("nodes", std::move(list)));
}

// In tree order. Unless `goes_all_the_way`, only ignored nodes are looked into.
void add_below(const AxNode& root, bool goes_all_the_way, Nodes& nodes) {
  for (Nodes pending(root.children.rbegin(), root.children.rend()); !pending.empty();) {
    const AxNode* node = nodes.emplace_back(pending.back());
    pending.pop_back();
    if (goes_all_the_way || node->is_ignored())
      pending.insert(pending.end(), node->children.rbegin(), node->children.rend());
  }
}

class AccessibilityDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &AccessibilityDomain::set_enabled<true>},
                     {"disable", &AccessibilityDomain::set_enabled<false>},
                     {"getFullAXTree", &AccessibilityDomain::get_full_tree},
                     {"getPartialAXTree", &AccessibilityDomain::get_partial_tree},
                     {"getRootAXNode", &AccessibilityDomain::get_root},
                     {"getChildAXNodes", &AccessibilityDomain::get_children},
                     {"queryAXTree", &AccessibilityDomain::query}});
  }

 private:
  template <bool enables>
  Outcome set_enabled(const Command&) {
    is_enabled_ = enables;
    return {};
  }

  Result<web::Document*> document_of(const Command& command) const {
    const Result<page::Frame*> frame = frame_of(command);
    if (!frame) return fail(CdpError::BadValue, "Frame with the given frameId is not found.");
    return &(*frame)->document();
  }

  // Level by level, where ignored nodes make no level.
  Outcome get_full_tree(const Command& command) {
    const AxTree tree(page(), *TRY(document_of(command)));
    const int64_t depth = command.params["depth"].integer(-1);
    Nodes nodes{&tree.root()};
    for (size_t level = 0, start = 0;
         start < nodes.size() && (depth < 0 || level == 0 || std::cmp_less(level, depth)); ++level)
      for (const size_t end = nodes.size(); start < end; ++start)
        if (!nodes[start]->is_ignored()) add_below(*nodes[start], false, nodes);
    return list_of(tree, nodes);
  }

  Outcome get_partial_tree(const Command& command) {
    web::Node& target = *TRY(node_of(session_, command));
    AxTree tree(page(), target.document());
    const AxNode& node = tree.node_for(target);
    Nodes nodes{&node};
    if (command.params["fetchRelatives"].boolean(true)) {
      if (!node.is_ignored()) add_below(node, false, nodes);
      for (const AxNode* above = node.parent; above; above = above->parent) nodes.push_back(above);
    }
    return list_of(tree, nodes);
  }

  Outcome get_root(const Command& command) {
    if (!is_enabled_) return fail("Accessibility has not been enabled.");
    const AxTree tree(page(), *TRY(document_of(command)));
    return Json{{"node", to_json(tree, tree.root())}};
  }

  Outcome get_children(const Command& command) {
    if (!is_enabled_) return fail("Accessibility has not been enabled.");
    const AxTree tree(page(), *TRY(document_of(command)));
    const AxNode* parent = tree.find(parse_integer(TRY(command.string("id"))).value_or(0));
    if (!parent) return fail(CdpError::BadValue, "Invalid ID");
    Nodes nodes;
    add_below(*parent, false, nodes);
    return list_of(tree, nodes);
  }

  Outcome query(const Command& command) {
    web::Node* target = TRY(node_of(session_, command));
    if (target->is_shadow_root()) target = target->parent_or_host();
    AxTree tree(page(), target->document());
    const AxNode& root = tree.node_for(*target);
    Nodes nodes{&root};
    add_below(root, true, nodes);
    // The children of an element that has no node of its own belong to one above it.
    if (root.parent && !std::ranges::contains(root.parent->children, &root)) {
      add_below(*root.parent, true, nodes);
      std::erase_if(nodes, [&](const AxNode* node) { return !tree.is_within(*node, *target); });
    }
    const Json& role = command.params["role"];
    const Json& name = command.params["accessibleName"];
    std::erase_if(nodes, [&](const AxNode* node) {
      return (role.is_string() && node->role != role.string()) ||
             (name.is_string() && tree.name_of(*node) != name.string());
    });
    return list_of(tree, nodes, /*reveals=*/true);
  }
};

}  // namespace

std::unique_ptr<Domain> make_accessibility_domain(Session& session) {
  return std::make_unique<AccessibilityDomain>(session);
}

}  // namespace skiff::devtools
