#include "observe/tree/tree_json.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/controls.h"

namespace skiff::observe {
namespace {

// JSON readers recurse. Deeper nodes become siblings at this level.
constexpr size_t max_nesting = 100;

std::string_view step_name(const Node& node) { return node.kind == NodeKind::Text ? "text()" : node.name; }

// Each node's position, from 1, among its siblings of the same name.
std::vector<uint32_t> sibling_positions(const Snapshot& page) {
  std::vector<uint32_t> positions(page.size());
  for (NodeIndex parent = 0; parent < page.size(); ++parent) {
    std::unordered_map<std::string_view, uint32_t> counts;
    for (NodeIndex child = parent + 1; child < page[parent].end; child = page[child].end)
      positions[child] = ++counts[step_name(page[child])];
  }
  return positions;
}

// Within the node's own document.
std::string xpath(const Snapshot& page, const std::vector<uint32_t>& positions, NodeIndex index) {
  std::vector<std::string> steps;
  for (; page[index].kind != NodeKind::Document; index = page[index].parent)
    steps.push_back(concat('/', step_name(page[index]), '[', positions[index], ']'));
  std::ranges::reverse(steps);
  return join(steps, "");
}

void add_element_state(Json& json, const Snapshot& page, NodeIndex index, const Semantics& semantics) {
  json.set("isInteractive", semantics.is_interactive());
  if (semantics.disabled) json.set("isDisabled", true);
  json.set("role", semantics.role);
  if (!semantics.name.text.empty()) json.set("name", semantics.name.text);
  if (!semantics.value.empty()) json.set("value", semantics.value);
  Json::Object attributes;
  for (const Attribute& attribute : page.attributes(index))
    attributes.emplace_back(attribute.name, shown_attribute_value(page, index, attribute));
  if (!attributes.empty()) json.set("attributes", std::move(attributes));
  if (const auto state = page.find_attribute(index, "aria-checked"))
    json.set("ariaChecked", *state);
  else if (semantics.checked != Checked::NotCheckable)
    json.set("checked", semantics.checked == Checked::Yes);
  if (semantics.expanded) json.set("ariaExpanded", *semantics.expanded);
  if (page[index].tag != Tag::Select) return;
  Json options = Json::array();
  for (const Option& option : select_options(page, index))
    options.push({{"value", option.value}, {"text", option.text}, {"selected", option.selected}});
  json.set("options", std::move(options));
}

Json node_json(const Snapshot& page, const std::vector<uint32_t>& positions, const OutlineEntry& entry) {
  const Node& node = page[entry.node];
  const bool is_text = node.kind == NodeKind::Text;
  const std::string_view other_name = is_text ? "text" : "root";
  const int other_type = is_text ? 3 : 9;
  Json json{{"nodeId", concat(node.backend_id)},
            {"backendDOMNodeId", node.backend_id},
            {"nodeName", is_element(node) ? node.name : other_name},
            {"xpath", xpath(page, positions, entry.node)},
            {"nodeType", is_element(node) ? 1 : other_type}};
  if (is_text) json.set("nodeValue", entry.semantics.name.text);
  if (is_element(node)) add_element_state(json, page, entry.node, entry.semantics);
  json.set("children", Json::array());
  return json;
}

}  // namespace

Json to_tree_json(const Snapshot& page, const std::vector<OutlineEntry>& outline) {
  const std::vector<uint32_t> positions = sibling_positions(page);
  std::vector<std::pair<NodeIndex, Json>> open;
  const auto close_last = [&] {
    open[open.size() - 2].second.find("children")->push(std::move(open.back().second));
    open.pop_back();
  };
  for (const OutlineEntry& entry : outline) {
    if (!entry.is_printed) continue;
    while (open.size() > 1 && (open.size() == max_nesting || !contains(page, open.back().first, entry.node)))
      close_last();
    open.emplace_back(entry.node, node_json(page, positions, entry));
  }
  while (open.size() > 1) close_last();
  return std::move(open[0].second);
}

}  // namespace skiff::observe
