#include "observe/elements/elements.h"

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "observe/aria/roles.h"
#include "observe/controls.h"

namespace skiff::observe {
namespace {

void set_unless_empty(Json& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.set(key, text);
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

std::string link_target(const Snapshot& page, NodeIndex index) {
  return is_link(page, index) ? absolute_url(page, index, page.attribute(index, "href")) : "";
}

std::string link_text(const Snapshot& page, NodeIndex link) {
  std::string text = visible_text(page, link);
  for (const std::string_view label : {"aria-label", "title"})
    if (text.empty()) text = collapse_spaces(page.attribute(link, label));
  for (NodeIndex index = link; index < page[link].end && text.empty(); ++index)
    text = collapse_spaces(page.attribute(index, "alt"));
  return text;
}

Json options_json(const Snapshot& page, NodeIndex select, bool marks_selected) {
  Json options = Json::array();
  for (const Option& option : select_options(page, select)) {
    Json json{{"value", option.value}, {"text", option.text}};
    if (marks_selected && option.selected) json.set("selected", true);
    options.push(std::move(json));
  }
  return options;
}

Json interactive_element(const Snapshot& page, NodeIndex index, const Semantics& semantics) {
  constexpr auto types =
      std::to_array<std::string_view>({"", "native", "aria", "contenteditable", "listener", "focusable"});
  Json json{{"backendNodeId", page[index].backend_id},
            {"tagName", page[index].name},
            {"role", is_meaningless_role(semantics.role) ? Json() : Json(semantics.role)},
            {"name", text_or_null(semantics.name.text)},
            {"type", types[static_cast<size_t>(semantics.interactivity)]}};
  const std::vector<std::string_view> events = listened_events(page, index);
  if (!events.empty()) json.set("listeners", Json::Array(events.begin(), events.end()));
  if (semantics.disabled) json.set("disabled", true);
  const bool takes_focus =
      semantics.interactivity == Interactivity::ContentEditable ||
      (semantics.interactivity == Interactivity::Native && page[index].tag != Tag::Label);
  json.set("tabIndex", parse_integer(trim(page.attribute(index, "tabindex"))).value_or(takes_focus ? 0 : -1));
  set_unless_empty(json, "id", page.attribute(index, "id"));
  set_unless_empty(json, "class", page.attribute(index, "class"));
  set_unless_empty(json, "href", link_target(page, index));
  set_unless_empty(json, "inputType", input_type(page, index));
  set_unless_empty(json, "value", control_value(page, index).value_or(semantics.value));
  set_unless_empty(json, "elementName", page.attribute(index, "name"));
  set_unless_empty(json, "placeholder", page.attribute(index, "placeholder"));
  return json;
}

bool is_field(const Snapshot& page, NodeIndex index) {
  if (page[index].tag != Tag::Input) return is_any(page[index].tag, {Tag::Select, Tag::Textarea});
  const std::string_view type = input_type(page, index);
  return type != "hidden" && !is_button_type(type);
}

Json field_json(const Snapshot& page, NodeIndex index) {
  Json json{{"backendNodeId", page[index].backend_id}, {"tagName", page[index].name}};
  set_unless_empty(json, "name", page.attribute(index, "name"));
  set_unless_empty(json, "inputType", input_type(page, index));
  json.set("required", page.has_attribute(index, "required"));
  json.set("disabled", is_natively_disabled(page, index));
  set_unless_empty(json, "value", control_value(page, index).value_or(""));
  set_unless_empty(json, "placeholder", page.attribute(index, "placeholder"));
  if (page[index].tag == Tag::Select) json.set("options", options_json(page, index, false));
  return json;
}

Json form_json(const Snapshot& page, NodeIndex form, Json fields) {
  Json json{{"backendNodeId", page[form].backend_id}};
  set_unless_empty(json, "action", page.attribute(form, "action"));
  const std::string method = to_ascii_lower(page.attribute(form, "method"));
  json.set("method", is_one_of(method, {"post", "dialog"}) ? method : "get");
  json.set("fields", std::move(fields));
  return json;
}

}  // namespace

Json list_links(const Snapshot& page, size_t limit) {
  struct Link {
    NodeIndex node;
    std::string text, href;
  };
  std::vector<Link> links;
  std::unordered_map<std::string, size_t> position_of;
  for (NodeIndex index = 0; index < page.size(); ++index) {
    if (!is_visible(page[index]) || !is_link(page, index)) continue;
    const auto [entry, is_new] = position_of.emplace(link_target(page, index), links.size());
    if (is_new) links.push_back({index, "", entry->first});
    // A picture often links to the same place as the headline after it.
    if (std::string& text = links[entry->second].text; text.empty()) text = link_text(page, index);
  }
  if (limit && links.size() > limit) links.resize(limit);
  Json list = Json::array();
  for (Link& link : links) {
    Json json{{"backendNodeId", page[link.node].backend_id}};
    set_unless_empty(json, "text", link.text);
    json.set("href", std::move(link.href));
    list.push(std::move(json));
  }
  return list;
}

Json list_interactive_elements(const SemanticPage& page, NodeIndex root) {
  const Snapshot& nodes = page.snapshot();
  Json list = Json::array();
  for (NodeIndex index = root; index < nodes[root].end; ++index) {
    if (!is_element(nodes[index]) || !is_visible(nodes[index]) || nodes[index].tag == Tag::Option) continue;
    Semantics semantics = page.classify(index);
    if (!semantics.is_interactive()) continue;
    page.describe(index, semantics);
    list.push(interactive_element(nodes, index, semantics));
  }
  return list;
}

Json list_forms(const SemanticPage& page) {
  const Snapshot& nodes = page.snapshot();
  std::map<NodeIndex, Json> fields_by_form;
  for (NodeIndex index = 0; index < nodes.size(); ++index) {
    const NodeIndex form = is_field(nodes, index) ? page.relations().form_of(index) : no_node;
    if (form != no_node) fields_by_form[form].push(field_json(nodes, index));
  }
  Json list = Json::array();
  for (auto& [form, fields] : fields_by_form) list.push(form_json(nodes, form, std::move(fields)));
  return list;
}

Json node_details(const SemanticPage& page, NodeIndex index, std::string selector) {
  const Snapshot& nodes = page.snapshot();
  const Node& node = nodes[index];
  Semantics semantics = page.classify(index);
  page.describe(index, semantics);
  const std::string_view other_name = node.kind == NodeKind::Document ? "root" : "text";
  Json json{{"backendNodeId", node.backend_id},
            {"tagName", is_element(node) ? node.name : other_name},
            {"role", semantics.role}};
  set_unless_empty(json, "name", semantics.name.text);
  json.set("isInteractive", semantics.is_interactive());
  if (semantics.disabled) json.set("isDisabled", true);
  set_unless_empty(json, "value", control_value(nodes, index).value_or(semantics.value));
  set_unless_empty(json, "inputType", input_type(nodes, index));
  set_unless_empty(json, "placeholder", nodes.attribute(index, "placeholder"));
  set_unless_empty(json, "href", link_target(nodes, index));
  set_unless_empty(json, "id", nodes.attribute(index, "id"));
  set_unless_empty(json, "class", nodes.attribute(index, "class"));
  if (!selector.empty()) json.set("selector", std::move(selector));
  if (semantics.checked != Checked::NotCheckable) json.set("checked", semantics.checked == Checked::Yes);
  if (node.tag == Tag::Select) json.set("options", options_json(nodes, index, true));
  return json;
}

}  // namespace skiff::observe
