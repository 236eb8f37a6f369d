#include "observe/readers.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "observe/elements/elements.h"
#include "observe/elements/short_selector.h"
#include "observe/html.h"
#include "observe/items/items.h"
#include "observe/markdown/markdown.h"
#include "observe/params.h"
#include "observe/strip.h"
#include "observe/structured_data.h"
#include "observe/tree/tree_json.h"
#include "observe/tree/tree_text.h"

namespace skiff::observe {
namespace {

using Requests = std::vector<SnapshotRequest>;
using Snapshots = std::span<const Snapshot>;

// A literal would copy the value.
Json only(std::string_view key, Json value) {
  Json result;
  result.set(key, std::move(value));
  return result;
}

// Ids and frames cost time, so a dump takes them only to find its target or when asked.
Result<SnapshotRequest> dump_request(TreeKind tree, const Json& params) {
  const bool has_target = TRY(target_id(params)) != 0;
  const bool with_frames = TRY(flag_param(params, "withFrames"));
  return SnapshotRequest{.tree = tree, .frames = has_target || with_frames, .backend_ids = has_target};
}

Result<Requests> markdown_needs(const Json& params) {
  TRY(StripModes::parse(params["strip"]));
  return Requests{TRY(dump_request(TreeKind::Flat, params))};
}

Result<Requests> dump_needs(const Json& params) {
  const std::string& format = params["format"].string();
  if (format == "markdown") return markdown_needs(params);
  if (format != "html")
    return fail(invalid_params, concat("format must be html or markdown, not '", format, "'"));
  SnapshotRequest light = TRY(dump_request(TreeKind::Light, params));
  if (!TRY(StripModes::parse(params["strip"])).needs_flat_tree()) return Requests{light};
  light.backend_ids = true;
  return Requests{light, {.frames = light.frames, .backend_ids = true}};
}

Result<std::string> read_markdown(const Json& params, const Snapshot& page) {
  const NodeIndex root = TRY(find_target(page, params));
  const NodeSet dropped = strip_flat(page, root, TRY(StripModes::parse(params["strip"])));
  return to_markdown(page, root, dropped, TRY(flag_param(params, "withFrames")));
}

Result<std::string> read_html(const Json& params, Snapshots pages) {
  const NodeIndex root = TRY(find_target(pages[0], params));
  const Snapshot* flat = pages.size() > 1 ? &pages[1] : nullptr;
  const NodeSet dropped = strip_light(pages[0], root, flat, TRY(StripModes::parse(params["strip"])));
  const HtmlOptions options{TRY(flag_param(params, "withBase")), TRY(flag_param(params, "withFrames"))};
  return to_html(pages[0], root, dropped, options);
}

Result<Json> dump(const Json& params, Snapshots pages) {
  const Json& format = params["format"];
  std::string text =
      TRY(format.string() == "html" ? read_html(params, pages) : read_markdown(params, pages[0]));
  return with_excerpt({{"format", format}}, "content", std::move(text), params);
}

Result<Json> get_markdown(const Json& params, Snapshots pages) {
  return with_excerpt(Json::object(), "markdown", TRY(read_markdown(params, pages[0])), params);
}

constexpr SnapshotRequest with_controls{.frames = true, .backend_ids = true, .listeners = true};
constexpr SnapshotRequest with_ids{.frames = true, .backend_ids = true};

template <SnapshotRequest request>
Result<Requests> always(const Json&) {
  return Requests{request};
}

Result<Json> get_semantic_tree(const Json& params, Snapshots pages) {
  const Json& format = params["format"];
  const bool is_text = format.string() == "text";
  if (!is_text && !format.is_null() && format.string() != "json")
    return fail(invalid_params, concat("format must be text or json, not ", format.dump()));
  OutlineOptions options{.prune = TRY(flag_param(params, "prune", true)),
                         .interactive_only = TRY(flag_param(params, "interactiveOnly")),
                         .max_depth = TRY(count_param(params, "maxDepth", SIZE_MAX))};
  if (!is_text) options.max_depth = std::min(options.max_depth, max_json_tree_depth);
  const std::vector<OutlineEntry> outline =
      build_outline(SemanticPage(pages[0]), TRY(find_target(pages[0], params)), options);
  if (!is_text) return only("semanticTree", to_tree_json(pages[0], outline));
  TreeText tree = to_tree_text(pages[0], outline, TRY(count_param(params, "maxBytes")),
                               TRY(count_param(params, "offset")));
  Json result = only("semanticTree", std::move(tree.text));
  if (tree.next_offset) result.set("nextOffset", *tree.next_offset);
  return result;
}

Result<Json> get_links(const Json& params, Snapshots pages) {
  return only("links", list_links(pages[0], TRY(count_param(params, "limit"))));
}

Result<Json> get_interactive_elements(const Json& params, Snapshots pages) {
  return only("elements",
              list_interactive_elements(SemanticPage(pages[0]), TRY(find_target(pages[0], params))));
}

Result<Requests> node_details_needs(const Json& params) {
  if (!TRY(target_id(params))) return fail(invalid_params, "backendNodeId is required");
  return Requests{with_controls, {.tree = TreeKind::Light, .frames = true, .backend_ids = true}};
}

Result<Json> get_node_details(const Json& params, Snapshots pages) {
  const Snapshot& light = pages[1];
  const Result<NodeIndex> in_light = find_target(light, params);
  const Result<NodeIndex> in_flat = find_target(pages[0], params);
  std::string selector = in_light && is_element(light[*in_light]) ? short_selector(light, *in_light) : "";
  // A host's child that no slot takes is in the light tree alone.
  const SemanticPage page(in_flat ? pages[0] : light);
  return only("nodeDetails", node_details(page, TRY(in_flat ? in_flat : in_light), std::move(selector)));
}

Result<Json> get_structured_data(const Json&, Snapshots pages) {
  return only("structuredData", structured_data(pages[0]));
}

Result<Json> detect_forms(const Json&, Snapshots pages) {
  return only("forms", list_forms(SemanticPage(pages[0])));
}

Result<Json> get_stripped_nodes(const Json& params, Snapshots pages) {
  const NodeSet dropped = strip_flat(pages[0], 0, TRY(StripModes::parse(params["strip"])));
  Json ids = Json::array();
  for (NodeIndex index = 0; index < dropped.size(); ++index)
    if (dropped[index]) ids.push(pages[0][index].backend_id);
  return only("backendNodeIds", std::move(ids));
}

Result<NodeSet> dropped_for(const Snapshot& page, NodeIndex root, const Json& params) {
  NodeSet dropped = strip_flat(page, root, TRY(StripModes::parse(params["strip"])));
  dropped.resize(page.size());
  if (const Json* hosts = params.find("frameHosts")) drop_frames_outside(page, hosts->items(), dropped);
  return dropped;
}

Result<Json> get_items(const Json& params, Snapshots pages) {
  const NodeIndex root = TRY(find_target(pages[0], params));
  return only("items", list_items(SemanticPage(pages[0]), root, TRY(dropped_for(pages[0], root, params))));
}

Result<Json> get_text(const Json& params, Snapshots pages) {
  const NodeIndex root = TRY(find_target(pages[0], params));
  return only("text", plain_text(pages[0], root, TRY(dropped_for(pages[0], root, params))));
}

struct Reader {
  std::string_view method;
  Result<Requests> (*needs)(const Json& params);
  Result<Json> (*answer)(const Json& params, Snapshots pages);
};

constexpr auto readers = std::to_array<Reader>({
    {"dump", dump_needs, dump},
    {"getMarkdown", markdown_needs, get_markdown},
    {"getSemanticTree", always<with_controls>, get_semantic_tree},
    {"getLinks", always<with_ids>, get_links},
    {"getInteractiveElements", always<with_controls>, get_interactive_elements},
    {"getNodeDetails", node_details_needs, get_node_details},
    {"getStructuredData", always<SnapshotRequest{}>, get_structured_data},
    {"detectForms", always<with_ids>, detect_forms},
    {"getStrippedNodes", always<with_ids>, get_stripped_nodes},
    {"getItems", always<with_controls>, get_items},
    {"getText", always<with_ids>, get_text},
});

Result<const Reader*> find_reader(std::string_view method) {
  const auto* reader = std::ranges::find(readers, method, &Reader::method);
  if (reader == readers.end()) return fail(invalid_params, concat("LP.", method, " is not a reader"));
  return reader;
}

}  // namespace

bool is_reader(std::string_view method) { return find_reader(method).has_value(); }

Result<Requests> snapshots_for(std::string_view method, const Json& params) {
  return TRY(find_reader(method))->needs(params);
}

Result<Json> answer(std::string_view method, const Json& params, Snapshots snapshots) {
  const Reader* reader = TRY(find_reader(method));
  if (snapshots.size() != TRY(reader->needs(params)).size() ||
      std::ranges::contains(snapshots, 0U, &Snapshot::size))
    return fail(ErrorKind{"InternalError"},
                concat("LP.", method, " did not get the snapshots that it needs"));
  return reader->answer(params, snapshots);
}

}  // namespace skiff::observe
