#include "observe/snapshot.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/tag.h"

namespace skiff::observe {
namespace {

// The last value that a style attribute gives the property, in lower case.
std::string declared_value(std::string_view style, std::string_view property) {
  std::string value;
  if (style.empty()) return value;
  for (const std::string_view declaration : split(style, ';')) {
    const size_t colon = declaration.find(':');
    if (colon == std::string_view::npos ||
        !equals_ignoring_case(trim(declaration.substr(0, colon)), property))
      continue;
    const std::string_view rest = declaration.substr(colon + 1);
    value = to_ascii_lower(trim(rest.substr(0, rest.find('!'))));
  }
  return value;
}

Display display_from_markup(const Snapshot& page, NodeIndex index) {
  const Node& node = page[index];
  if (node.tag == Tag::Input && equals_ignoring_case(page.attribute(index, "type"), "hidden"))
    return Display::None;
  const std::string declared = declared_value(page.attribute(index, "style"), "display");
  if (!declared.empty()) return parse_display(declared);
  if (node.name_space != Namespace::Html) return Display::Inline;
  if (page.has_attribute(index, "hidden")) return Display::None;
  const bool opens = node.tag == Tag::Dialog || page.has_attribute(index, "popover");
  if (opens && !page.has_attribute(index, "open")) return Display::None;
  return default_display(node.tag);
}

// Elements that draw nothing, whatever their `display`.
bool never_renders(const Node& node) {
  if (node.name_space == Namespace::Svg)
    return is_one_of(node.name, {"title", "desc", "metadata", "defs", "symbol", "style", "script"});
  if (node.name_space == Namespace::MathMl) return node.name.starts_with("annotation");
  return is_any(node.tag, {Tag::Noscript, Tag::Template});
}

bool hides_child(const Snapshot& page, NodeIndex parent, const Node& child) {
  switch (page[parent].tag) {
    case Tag::Details: return child.tag != Tag::Summary && !page.has_attribute(parent, "open");
    case Tag::Iframe:
    case Tag::Frame: return child.kind != NodeKind::Document;
    case Tag::Audio:
    case Tag::Video:
    case Tag::Canvas:
    case Tag::Meter:
    case Tag::Progress:
    case Tag::Textarea: return true;
    default: return equals_ignoring_case(page.attribute(parent, "hidden"), "until-found");
  }
}

}  // namespace

Display parse_display(std::string_view value) {
  if (value == "none") return Display::None;
  if (value == "contents") return Display::Contents;
  if (value == "inline" || value == "math" || value.starts_with("ruby")) return Display::Inline;
  if (value.starts_with("inline") || value == "-webkit-inline-box") return Display::InlineBlock;
  return Display::Block;
}

void Snapshot::open_document(const DocumentInfo& info, int32_t backend_id) {
  documents_.push_back(info);
  open({.kind = NodeKind::Document, .backend_id = backend_id});
  nodes_.back().document = static_cast<uint32_t>(documents_.size() - 1);
}

void Snapshot::open(const Node& node) {
  finish_last_node();
  if (documents_.empty()) documents_.emplace_back();
  Node& added = nodes_.emplace_back(node);
  added.tag = node.kind == NodeKind::Element ? tag_for(node.name_space, node.name) : Tag::Other;
  added.parent = open_;
  added.end = size();
  added.document = open_ == no_node ? 0 : nodes_[open_].document;
  added.first_attribute = static_cast<uint32_t>(attributes_.size());
  added.attribute_count = 0;
  open_ = size() - 1;
}

void Snapshot::close() {
  finish_last_node();
  if (open_ == no_node) return;
  nodes_[open_].end = size();
  open_ = nodes_[open_].parent;
}

void Snapshot::add(const Node& node) {
  open(node);
  close();
}

void Snapshot::add_attribute(std::string_view name, std::string_view value) {
  attributes_.push_back({name, value});
  ++nodes_.back().attribute_count;
}

void Snapshot::add_listener(std::string_view type) { listeners_.push_back({size() - 1, type}); }

void Snapshot::set_box(const Box& box) {
  boxes_.resize(size());
  boxes_.back() = box;
}

// Works out what depends on the node's attributes, now that it has them all.
void Snapshot::finish_last_node() {
  if (finished_ == size()) return;
  finished_ = size();
  const NodeIndex index = size() - 1;
  Node& node = nodes_[index];
  const Node* parent = node.parent == no_node ? nullptr : &nodes_[node.parent];
  node.unrendered = parent && (parent->unrendered || hides_child(*this, node.parent, node));
  // Options and image map areas are drawn by another element, so a filler finds no box for them.
  const bool is_drawn_by_another = is_any(node.tag, {Tag::Option, Tag::Optgroup, Tag::Map, Tag::Area});
  if (node.kind != NodeKind::Element) {
    node.display = node.kind == NodeKind::Document ? Display::Block : Display::Inline;
    node.invisible = parent && parent->invisible;
  } else if (node.display == Display::FromMarkup || is_drawn_by_another) {
    node.display = display_from_markup(*this, index);
    const std::string visibility = declared_value(attribute(index, "style"), "visibility");
    node.invisible = is_one_of(visibility, {"hidden", "collapse"}) ||
                     (visibility != "visible" && parent && parent->invisible);
  }
  if (node.display == Display::None || never_renders(node)) node.unrendered = true;
  if (node.kind == NodeKind::Document && parent && parent->invisible) node.unrendered = true;
}

std::optional<std::string_view> Snapshot::find_attribute(NodeIndex index, std::string_view name) const {
  for (const Attribute& attribute : attributes(index))
    if (attribute.name == name) return attribute.value;
  return std::nullopt;
}

std::span<const Listener> Snapshot::listeners(NodeIndex index) const {
  const auto range = std::ranges::equal_range(listeners_, index, {}, &Listener::node);
  return {range.begin(), range.end()};
}

std::optional<Box> Snapshot::box(NodeIndex index) const {
  return index < boxes_.size() ? boxes_[index] : std::nullopt;
}

NodeIndex Snapshot::find(int64_t backend_id) const {
  for (NodeIndex index = 0; index < size(); ++index)
    if (nodes_[index].backend_id == backend_id) return index;
  return no_node;
}

}  // namespace skiff::observe
