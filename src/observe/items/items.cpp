#include "observe/items/items.h"

#include "base/strings.h"
#include "observe/aria/roles.h"
#include "observe/controls.h"
#include "observe/items/credentials.h"
#include "url/url.h"

namespace skiff::observe {
namespace {

constexpr size_t max_options = 25;

bool is_field(const Snapshot& page, NodeIndex index) {
  const std::string_view type = input_type(page, index);
  return is_any(page[index].tag, {Tag::Textarea, Tag::Select}) ||
         page.has_attribute(index, "contenteditable") ||
         is_one_of(declared_role(page, index), {"textbox", "searchbox"}) ||
         (!type.empty() && type != "file" && !is_button_type(type) && !is_checkable_type(type));
}

bool is_credential(const Snapshot& page, NodeIndex index) {
  return is_element(page[index]) && is_field(page, index) &&
         asks_for_credential([&](std::string_view name) { return page.attribute(index, name); });
}

bool breaks_line(const Node& node) {
  return node.kind == NodeKind::Document ||
         (is_element(node) && (node.display == Display::Block || node.tag == Tag::Br));
}

std::string_view kind_of(const Semantics& semantics) {
  if (semantics.is_interactive()) return "control";
  if (semantics.role == "heading") return "heading";
  if (is_one_of(semantics.role,
                {"banner", "navigation", "main", "complementary", "contentinfo", "form", "search", "region"}))
    return "landmark";
  return is_one_of(semantics.role,
                   {"list", "table", "row", "group", "dialog", "alertdialog", "article", "alert", "status",
                    "tablist", "tabpanel", "menu", "grid", "radiogroup", "toolbar", "figure"})
             ? "container"
             : "text";
}

Json state_words(const Snapshot& page, NodeIndex index, const Semantics& semantics) {
  Json words = Json::array();
  if (semantics.checked != Checked::NotCheckable)
    words.push(semantics.checked == Checked::Yes  ? "checked"
               : semantics.checked == Checked::No ? "unchecked"
                                                  : "mixed");
  if (semantics.expanded) words.push(*semantics.expanded ? "expanded" : "collapsed");
  if (semantics.disabled) words.push("disabled");
  for (const std::string_view word : {"required", "readonly", "selected", "pressed", "invalid"})
    if (is_aria_true(page, index, concat("aria-", word)) ||
        (word.starts_with('r') && page.has_attribute(index, word)))
      words.push(word);
  if (page[index].focused) words.push("focused");
  return words;
}

void add_field_facts(Json& item, const Snapshot& page, NodeIndex index, const Semantics& semantics) {
  const bool is_secret = is_credential(page, index);
  std::string value = semantics.interactivity != Interactivity::Native && semantics.value.empty()
                          ? visible_text(page, index)
                          : semantics.value;
  if (page[index].tag == Tag::Select) {
    Json options = Json::array();
    std::vector<std::string> chosen;
    for (const Option& option : select_options(page, index)) {
      if (options.items().size() < max_options) options.push(option.text);
      if (option.selected) chosen.push_back(option.text);
    }
    item.set("options", std::move(options));
    value = join(chosen, ", ");
  }
  item.set("isCredential", is_secret).set("value", is_secret ? "[hidden]" : std::move(value));
}

class ItemLister {
 public:
  ItemLister(const SemanticPage& page, const NodeSet& dropped)
      : page_(page), nodes_(page.snapshot()), dropped_(dropped) {}

  Json list(NodeIndex root) {
    walk(
        nodes_, root, [&](NodeIndex index) { return enter(index, index == root); },
        [this](NodeIndex index) { leave(index); });
    Json items = Json::array();
    for (Entry& entry : entries_) {
      const size_t depth = entry.parent == no_node ? 0 : entries_[entry.parent].inner_depth;
      const bool is_listed = entry.kind != "text" || entry.has_own_text;
      entry.inner_depth = depth + (is_listed ? 1 : 0);
      if (is_listed) items.push(std::move(describe(entry).set("depth", depth)));
    }
    return items;
  }

 private:
  struct Entry {
    NodeIndex node;
    NodeIndex parent;
    Semantics semantics;
    std::string_view kind;
    // Its own lines: those of the blocks inside it belong to them.
    std::string text;
    bool has_own_text = false;
    size_t inner_depth = 0;
  };

  bool enter(NodeIndex index, bool is_root) {
    const Node& node = nodes_[index];
    if (dropped_[index] || node.unrendered) return false;
    if (node.kind == NodeKind::Text && !node.invisible) add_text(node.text);
    if (!is_element(node)) return node.kind == NodeKind::Document;
    if (breaks_line(node)) add_text(" ");
    const Semantics semantics = node.invisible ? Semantics() : page_.classify(index);
    const std::string_view kind = kind_of(semantics);
    if (kind == "text" && node.display != Display::Block && !is_root) return node.tag != Tag::Textarea;
    const bool is_leaf = kind == "control" && is_field(nodes_, index);
    entries_.push_back({index, open_, semantics, kind});
    if (!is_leaf) open_ = static_cast<NodeIndex>(entries_.size() - 1);
    return !is_leaf;
  }

  void leave(NodeIndex index) {
    if (open_ != no_node && entries_[open_].node == index) open_ = entries_[open_].parent;
    if (breaks_line(nodes_[index])) add_text(" ");
  }

  // The words of a link are also part of the sentence around it.
  void add_text(std::string_view text) {
    if (open_ == no_node) return;
    entries_[open_].has_own_text |= !trim(text).empty();
    for (NodeIndex at = open_; at != no_node; at = entries_[at].parent) {
      entries_[at].text += text;
      if (nodes_[entries_[at].node].display == Display::Block) break;
    }
  }

  Json describe(Entry& entry) const {
    // The words in a container may all be those of its controls.
    const std::string text = entry.has_own_text || is_one_of(entry.kind, {"control", "heading"})
                                 ? collapse_spaces(entry.text)
                                 : "";
    if (entry.kind != "text") page_.describe(entry.node, entry.semantics);
    const std::string& name = entry.semantics.name.text;
    const bool has_role = entry.kind != "text" && !is_meaningless_role(entry.semantics.role);
    Json item{{"backendNodeId", nodes_[entry.node].backend_id},
              {"kind", entry.kind},
              {"role", has_role               ? entry.semantics.role
                       : entry.kind == "text" ? "text"
                                              : "generic"},
              {"name", name.empty() ? text : name},
              {"text", text},
              {"state", state_words(nodes_, entry.node, entry.semantics)},
              {"isCredential", false}};
    if (entry.kind == "control" && is_field(nodes_, entry.node))
      add_field_facts(item, nodes_, entry.node, entry.semantics);
    return item;
  }

  const SemanticPage& page_;
  const Snapshot& nodes_;
  const NodeSet& dropped_;
  std::vector<Entry> entries_;
  NodeIndex open_ = no_node;
};

}  // namespace

void drop_frames_outside(const Snapshot& page, const Json::Array& hosts, NodeSet& dropped) {
  for (NodeIndex index = 1; index < page.size(); ++index) {
    if (page[index].kind != NodeKind::Document) continue;
    const auto url = url::Url::parse(page.document_of(index).url);
    if (url && url->is_http() && !std::ranges::contains(hosts, Json(url->hostname()))) dropped[index] = true;
  }
}

Json list_items(const SemanticPage& page, NodeIndex root, const NodeSet& dropped) {
  return ItemLister(page, dropped).list(root);
}

std::string plain_text(const Snapshot& page, NodeIndex root, const NodeSet& dropped) {
  std::vector<std::string> lines;
  std::string line;
  const auto mark_edge = [&](NodeIndex index) {
    if (is_any(page[index].tag, {Tag::Td, Tag::Th}) || page[index].display == Display::InlineBlock) {
      line += ' ';
    } else if (breaks_line(page[index]) || index == root) {
      if (std::string text = collapse_spaces(std::exchange(line, {})); !text.empty())
        lines.push_back(std::move(text));
    }
  };
  const auto enter = [&](NodeIndex index) {
    const Node& node = page[index];
    if (dropped[index] || node.unrendered || is_any(node.tag, {Tag::Textarea, Tag::Select}) ||
        is_credential(page, index))
      return false;
    mark_edge(index);
    if (node.kind == NodeKind::Text && !node.invisible) line += node.text;
    return true;
  };
  walk(page, root, enter, mark_edge);
  if (std::string text = collapse_spaces(line); !text.empty()) lines.push_back(std::move(text));
  return join(lines, "\n");
}

}  // namespace skiff::observe
