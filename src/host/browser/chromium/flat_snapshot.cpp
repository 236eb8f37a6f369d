#include "base/strings.h"
#include "host/browser/chromium/snapshots.h"

namespace skiff::browser {
namespace {

using observe::Display;
using observe::Namespace;
using observe::NodeKind;

// The two states that DOMSnapshot leaves out: the focused element, then the indeterminate checkboxes.
constexpr std::string_view find_unlisted_state = R"((() => {
  const inside = (element) => element.shadowRoot ?? element.contentDocument;
  let focused = document.activeElement;
  while (focused && inside(focused)?.activeElement) focused = inside(focused).activeElement;
  const found = [focused?.localName === "body" ? null : focused];
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.indeterminate) found.push(element);
      if (inside(element)) roots.push(inside(element));
    }
  }
  return found;
})())";

struct Extras {
  int64_t focused = 0;
  std::set<int64_t> indeterminate;
  std::multimap<int64_t, std::string> listeners;
};

// One document of a DOMSnapshot.captureSnapshot result, whose columns are indexed by node in pre-order.
class DocumentColumns {
 public:
  explicit DocumentColumns(const Json& document)
      : nodes(document["nodes"]),
        parents(nodes["parentIndex"].items()),
        types(nodes["nodeType"]),
        names(nodes["nodeName"]),
        values(nodes["nodeValue"]),
        ids(nodes["backendNodeId"]),
        attributes(nodes["attributes"]),
        styles(document["layout"]["styles"]),
        bounds(document["layout"]["bounds"]),
        rows(parents.size()) {
    spread(document["layout"]["nodeIndex"], nullptr, &Row::layout);
    for (const auto& [name, field] : sparse_columns)
      spread(nodes[name]["index"], nodes[name].find("value"), field);
    for (size_t i = rows.size(); i-- > 1;)
      if (rows[i].layout >= 0 || rows[i].holds_layout) rows.at(parents[i].integer()).holds_layout = true;
  }

  // -1 is absent.
  struct Row {
    int64_t layout = -1, pseudo = -1, shadow = -1, text = -1, input = -1, checked = -1, selected = -1,
            frame = -1;
    bool holds_layout = false;
  };

  const Json& nodes;
  const Json::Array& parents;
  const Json &types, &names, &values, &ids, &attributes, &styles, &bounds;
  std::vector<Row> rows;

 private:
  static constexpr auto sparse_columns =
      std::to_array<std::pair<std::string_view, int64_t Row::*>>({{"pseudoType", &Row::pseudo},
                                                                  {"shadowRootType", &Row::shadow},
                                                                  {"textValue", &Row::text},
                                                                  {"inputValue", &Row::input},
                                                                  {"inputChecked", &Row::checked},
                                                                  {"optionSelected", &Row::selected},
                                                                  {"contentDocumentIndex", &Row::frame}});

  // An empty string has the index -1, which must still count as present.
  void spread(const Json& indexes, const Json* column, int64_t Row::* field) {
    for (size_t i = 0; i < indexes.items().size(); ++i) {
      const auto node = static_cast<size_t>(indexes.at(i).integer());
      const int64_t value = column ? column->at(i).integer() : static_cast<int64_t>(i);
      if (node < rows.size() && rows[node].*field < 0) rows[node].*field = value < 0 ? INT32_MAX : value;
    }
  }
};

class FlatTreeBuilder {
 public:
  FlatTreeBuilder(const Json& captured, const Extras& extras, observe::SnapshotRequest request)
      : documents_(captured["documents"]), extras_(extras), request_(request) {
    for (const Json& text : captured["strings"].items()) strings_.push_back(snapshot_.keep(text.string()));
  }

  observe::Snapshot build(const std::string& link_header) && {
    add_document(0, snapshot_.keep(link_header), 0);
    return std::move(snapshot_);
  }

 private:
  static constexpr int max_frame_depth = 32;
  using Row = DocumentColumns::Row;

  struct OpenNode {
    int64_t index;
    Namespace name_space = Namespace::Html;
    // Below it, having no box says nothing about `display`.
    bool skips_layout = false;
    bool is_closed_details = false;
    int64_t frame = -1;
  };

  std::string_view text(int64_t index) const {
    return index >= 0 && index < std::ssize(strings_) ? strings_[index] : std::string_view();
  }
  std::string_view text(const Json& index) const { return text(index.integer(-1)); }

  void add_document(int64_t index, std::string_view link_header, int depth) {
    const Json& document = documents_.at(index);
    const DocumentColumns columns(document);
    snapshot_.open_document({.url = text(document["documentURL"]),
                             .base_url = text(document["baseURL"]),
                             .encoding = text(document["encodingName"]),
                             .link_header = link_header},
                            static_cast<int32_t>(columns.ids.at(0).integer()));
    std::vector<OpenNode> open{{.index = 0}};
    const auto close_down_to = [&](int64_t parent) {
      for (; !open.empty() && open.back().index > parent; open.pop_back()) {
        if (request_.frames && open.back().frame > 0 && depth < max_frame_depth)
          add_document(open.back().frame, {}, depth + 1);
        snapshot_.close();
      }
    };
    for (size_t i = 1; i < columns.rows.size(); ++i) {
      const int64_t parent = columns.parents[i].integer();
      close_down_to(parent);
      if (open.empty() || open.back().index != parent || columns.rows[i].pseudo >= 0) continue;
      const int64_t type = columns.types.at(i).integer();
      if (type == 1) open.push_back(open_element(columns, i, open.back()));
      if ((type == 3 || type == 4) && !open.back().is_closed_details)
        snapshot_.add({.kind = NodeKind::Text,
                       .in_shadow_tree = columns.rows[i].shadow >= 0,
                       .backend_id = static_cast<int32_t>(columns.ids.at(i).integer()),
                       .text = text(columns.values.at(i))});
    }
    close_down_to(-1);
  }

  Display display_of(const Row& row, const Json& style, const OpenNode& parent, std::string_view name) const {
    if (parent.is_closed_details && name != "summary") return Display::None;
    if (row.layout >= 0) return observe::parse_display(text(style.at(0)));
    if (row.holds_layout) return Display::Contents;
    return parent.skips_layout ? Display::FromMarkup : Display::None;
  }

  OpenNode open_element(const DocumentColumns& columns, size_t index, const OpenNode& parent) {
    const Row& row = columns.rows[index];
    const Json& style = columns.styles.at(row.layout);
    const int64_t id = columns.ids.at(index).integer();
    observe::Node node{.invisible = row.layout >= 0 && text(style.at(1)) != "visible",
                       .in_shadow_tree = row.shadow >= 0,
                       .focused = id == extras_.focused,
                       .checked = row.checked >= 0 || row.selected >= 0,
                       .indeterminate = extras_.indeterminate.contains(id),
                       .has_value = row.text >= 0 || row.input >= 0,
                       .backend_id = static_cast<int32_t>(id),
                       .text = text(std::max(row.text, row.input))};
    name_element(snapshot_, node, std::string(text(columns.names.at(index))), parent.name_space);
    node.display = display_of(row, style, parent, node.name);
    snapshot_.open(node);

    bool is_open = false;
    const Json::Array& attributes = columns.attributes.at(index).items();
    for (size_t i = 0; i + 1 < attributes.size(); i += 2) {
      snapshot_.add_attribute(text(attributes[i]), text(attributes[i + 1]));
      is_open |= text(attributes[i]) == "open";
    }
    for (auto [entry, end] = extras_.listeners.equal_range(id); entry != end; ++entry)
      snapshot_.add_listener(snapshot_.keep(entry->second));
    if (request_.boxes && row.layout >= 0) {
      const auto side = [&](size_t i) {
        return static_cast<float>(columns.bounds.at(row.layout).at(i).number());
      };
      snapshot_.set_box({side(0), side(1), side(2), side(3)});
    }
    return {.index = static_cast<int64_t>(index),
            .name_space = node.name == "foreignObject" ? Namespace::Html : node.name_space,
            .skips_layout = (parent.skips_layout && row.layout < 0) || text(style.at(2)) == "auto" ||
                            is_one_of(node.name, {"select", "svg", "map"}),
            .is_closed_details = node.name == "details" && !is_open,
            .frame = row.frame};
  }

  const Json& documents_;
  const Extras& extras_;
  observe::SnapshotRequest request_;
  observe::Snapshot snapshot_;
  std::vector<std::string_view> strings_;
};

Task<Result<Extras>> read_extras(const SnapshotSource& source, observe::SnapshotRequest request) {
  constexpr std::string_view group = "snapshot";
  Extras extras;
  if (!request.backend_ids) co_return extras;
  const Json state = CO_TRY(source.page.call(
      "Runtime.evaluate", {{"expression", find_unlisted_state},
                           {"contextId", source.world},
                           {"objectGroup", group},
                           {"serializationOptions", {{"serialization", "deep"}, {"maxDepth", 1}}}}));
  const Json::Array& nodes = state["result"]["deepSerializedValue"]["value"].items();
  for (size_t i = 0; i < nodes.size(); ++i) {
    const int64_t id = nodes[i]["value"]["backendNodeId"].integer();
    if (i == 0) extras.focused = id;
    if (i > 0) extras.indeterminate.insert(id);
  }
  if (request.listeners) {
    // In the page's own world: asked from an isolated one, Chromium 156 is apt to crash on a later page.
    const Json document = CO_TRY(source.page.call("Runtime.evaluate", {{"expression", "document"}}));
    const Json& handle = document["result"]["objectId"];
    const Json found = CO_TRY(source.page.call("DOMDebugger.getEventListeners",
                                               {{"objectId", handle}, {"depth", -1}, {"pierce", true}}));
    for (const Json& listener : found["listeners"].items())
      extras.listeners.emplace(listener["backendNodeId"].integer(), listener["type"].string());
    source.page.call("Runtime.releaseObject", {{"objectId", handle}});
  }
  source.page.call("Runtime.releaseObjectGroup", {{"objectGroup", group}});
  co_return extras;
}

}  // namespace

void name_element(observe::Snapshot& snapshot, observe::Node& node, const std::string& node_name,
                  Namespace parent) {
  const bool is_html = std::ranges::none_of(node_name, is_ascii_lower);
  node.name = snapshot.keep(is_html ? to_ascii_lower(node_name) : node_name);
  node.name_space = is_html ? Namespace::Html : parent;
  if (node.name == "svg") node.name_space = Namespace::Svg;
  if (node.name == "math") node.name_space = Namespace::MathMl;
}

Task<Result<observe::Snapshot>> capture_flat_tree(const SnapshotSource& source,
                                                  observe::SnapshotRequest request) {
  const Extras extras = CO_TRY(read_extras(source, request));
  const Json styles = Json::Array{"display", "visibility", "content-visibility"};
  const Json captured = CO_TRY(source.page.call("DOMSnapshot.captureSnapshot", {{"computedStyles", styles}}));
  co_return FlatTreeBuilder(captured, extras, request).build(source.link_header);
}

}  // namespace skiff::browser
