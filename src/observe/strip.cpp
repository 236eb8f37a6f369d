#include "observe/strip.h"

#include <unordered_set>

#include "base/strings.h"
#include "observe/controls.h"
#include "observe/reader/main_content.h"
#include "observe/reader/shell.h"
#include "observe/readers.h"

namespace skiff::observe {
namespace {

Result<void> enable(StripModes& modes, std::string_view mode) {
  const std::string name = to_ascii_lower(mode);
  if (!is_one_of(name, {"js", "css", "ui", "invisible", "shell", "clutter", "full"}))
    return fail(invalid_params, concat("unknown strip mode '", mode,
                                       "'; expected js, css, ui, invisible, shell, clutter or full"));
  modes.js |= is_one_of(name, {"js", "full"});
  modes.css |= is_one_of(name, {"css", "ui", "full"});
  modes.ui |= is_one_of(name, {"ui", "full"});
  modes.invisible |= is_one_of(name, {"invisible", "clutter", "full"});
  modes.shell |= is_one_of(name, {"shell", "clutter"});
  modes.clutter |= name == "clutter";
  return {};
}

bool is_dropped_link(const Snapshot& page, NodeIndex link, const StripModes& modes) {
  const std::string relations = to_ascii_lower(page.attribute(link, "rel"));
  const std::string destination = to_ascii_lower(page.attribute(link, "as"));
  return (modes.js && (has_token(relations, "modulepreload") || destination == "script")) ||
         (modes.css && (has_token(relations, "stylesheet") || destination == "style"));
}

bool is_dropped_tag(const Snapshot& page, NodeIndex index, const StripModes& modes) {
  const Node& node = page[index];
  if (!is_element(node)) return false;
  if (node.name == "script" || node.tag == Tag::Noscript) return modes.js;
  if (node.name == "style") return modes.css;
  if (node.tag == Tag::Link) return is_dropped_link(page, index, modes);
  return modes.ui && is_any(node.tag, {Tag::Img, Tag::Picture, Tag::Video, Tag::Audio, Tag::Svg, Tag::Canvas,
                                       Tag::Iframe});
}

void drop_tags(const Snapshot& page, const StripModes& modes, NodeSet& dropped) {
  if (!modes.js && !modes.css) return;
  for (NodeIndex index = 0; index < page.size(); ++index)
    if (is_dropped_tag(page, index, modes)) dropped[index] = true;
}

// Metadata, hidden inputs and the insides of media have no box either, but the author did not hide them.
bool is_hidden_by_author(const Snapshot& page, NodeIndex index) {
  const Node& node = page[index];
  if (node.display != Display::None || node.name_space != Namespace::Html || page[node.parent].unrendered)
    return false;
  if (is_any(node.tag, {Tag::Source, Tag::Track, Tag::Wbr}) || input_type(page, index) == "hidden")
    return false;
  if (page[node.parent].tag == Tag::Details && !page.has_attribute(node.parent, "open")) return false;
  return default_display(node.tag) != Display::None;
}

NodeSet drop_by_rendering(const Snapshot& flat, NodeIndex root, const StripModes& modes) {
  NodeSet dropped(flat.size());
  const bool found_content = modes.clutter && drop_clutter(flat, root, dropped);
  if (modes.shell && !found_content) drop_shell(flat, root, dropped);
  for (NodeIndex index = root + 1; modes.invisible && index < flat[root].end; ++index)
    if (is_hidden_by_author(flat, index)) dropped[index] = true;
  return dropped;
}

}  // namespace

Result<StripModes> StripModes::parse(const Json& modes) {
  StripModes parsed;
  if (!modes.is_null() && !modes.is_object() && !modes.is_array())
    return fail(invalid_params, "strip must be an object of booleans, such as {\"ui\": true}");
  for (const Json& name : modes.items()) TRY(enable(parsed, name.string()));
  for (const auto& [name, is_on] : modes.members()) {
    if (!is_on.is_bool() && !is_on.is_null())
      return fail(invalid_params, concat("strip.", name, " must be a boolean"));
    if (is_on.boolean()) TRY(enable(parsed, name));
  }
  return parsed;
}

NodeSet strip_flat(const Snapshot& flat, NodeIndex root, const StripModes& modes) {
  NodeSet dropped = drop_by_rendering(flat, root, modes);
  drop_tags(flat, modes, dropped);
  return dropped;
}

NodeSet strip_light(const Snapshot& light, NodeIndex root, const Snapshot* flat, const StripModes& modes) {
  NodeSet dropped(light.size());
  drop_tags(light, modes, dropped);
  const NodeIndex flat_root = flat ? flat->find(light[root].backend_id) : no_node;
  if (flat_root == no_node) return dropped;

  // Whole subtrees, because a slotted node has other ancestors in the light tree.
  const NodeSet dropped_from_flat = drop_by_rendering(*flat, flat_root, modes);
  std::unordered_set<int32_t> ids;
  NodeIndex dropped_until = 0;
  for (NodeIndex index = flat_root + 1; index < (*flat)[flat_root].end; ++index) {
    if (dropped_from_flat[index]) dropped_until = std::max(dropped_until, (*flat)[index].end);
    if (index < dropped_until && (*flat)[index].backend_id) ids.insert((*flat)[index].backend_id);
  }
  for (NodeIndex index = root + 1; index < light[root].end; ++index)
    if (ids.contains(light[index].backend_id)) dropped[index] = true;
  return dropped;
}

}  // namespace skiff::observe
