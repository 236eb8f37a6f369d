#include "observe/readers.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "observe/html.h"
#include "observe/markdown/markdown.h"
#include "observe/params.h"
#include "observe/strip.h"

namespace skiff::observe {
namespace {

using Requests = std::vector<SnapshotRequest>;
using Snapshots = std::span<const Snapshot>;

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

struct Reader {
  std::string_view method;
  Result<Requests> (*needs)(const Json& params);
  Result<Json> (*answer)(const Json& params, Snapshots pages);
};

constexpr auto readers = std::to_array<Reader>({
    {"dump", dump_needs, dump},
    {"getMarkdown", markdown_needs, get_markdown},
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
