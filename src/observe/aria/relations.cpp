#include "observe/aria/relations.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/controls.h"

namespace skiff::observe {
namespace {

bool is_labelable(const Snapshot& page, NodeIndex index) {
  if (page[index].tag == Tag::Input) return input_type(page, index) != "hidden";
  return is_any(page[index].tag,
                {Tag::Button, Tag::Meter, Tag::Output, Tag::Progress, Tag::Select, Tag::Textarea});
}

}  // namespace

Relations::Relations(const Snapshot& page) : page_(page) {
  for (NodeIndex index = 0; index < page.size(); ++index)
    if (const std::string_view id = page.attribute(index, "id"); !id.empty()) by_id_[id].push_back(index);
  for (NodeIndex index = 0; index < page.size(); ++index) {
    if (page[index].tag == Tag::Label) labels_[control_of(index)].push_back(index);
    for (const std::string_view id : split_on_whitespace(page.attribute(index, "aria-owns"))) {
      const NodeIndex owned = find_by_id(index, id);
      if (owned == no_node || (owned <= index && index < page[owned].end)) continue;
      if (is_visible(page[index]) && is_visible(page[owned])) owners_.emplace(owned, index);
    }
  }
}

NodeIndex Relations::owner_of(NodeIndex index) const {
  const auto entry = owners_.find(index);
  return entry == owners_.end() ? no_node : entry->second;
}

NodeIndex Relations::find_by_id(NodeIndex from, std::string_view id) const {
  const auto entry = by_id_.find(id);
  if (entry == by_id_.end()) return no_node;
  const std::vector<NodeIndex>& elements = entry->second;
  const auto is_in_reach = [&](NodeIndex index) {
    return page_[index].document == page_[from].document &&
           page_[index].in_shadow_tree == page_[from].in_shadow_tree;
  };
  // The flat tree does not show where a shadow tree ends. Each instance of a component repeats its ids, so
  // the nearest one is meant.
  NodeIndex around = page_[from].in_shadow_tree ? from : 0;
  for (; around != no_node; around = page_[around].parent) {
    const auto last = std::ranges::lower_bound(elements, page_[around].end);
    const auto found = std::find_if(std::ranges::lower_bound(elements, around), last, is_in_reach);
    if (found != last) return *found;
  }
  return no_node;
}

NodeIndex Relations::control_of(NodeIndex label) const {
  if (const auto id = page_.find_attribute(label, "for")) {
    const NodeIndex control = find_by_id(label, *id);
    return control != no_node && is_labelable(page_, control) ? control : no_node;
  }
  for (NodeIndex index = label + 1; index < page_[label].end; ++index)
    if (is_labelable(page_, index)) return index;
  return no_node;
}

std::span<const NodeIndex> Relations::labels_of(NodeIndex control) const {
  const auto entry = labels_.find(control);
  return entry == labels_.end() ? std::span<const NodeIndex>() : entry->second;
}

NodeIndex Relations::form_of(NodeIndex control) const {
  const auto id = page_.find_attribute(control, "form");
  if (!id) return closest(page_, control, [&](NodeIndex at) { return page_[at].tag == Tag::Form; });
  const NodeIndex form = find_by_id(control, *id);
  return form != no_node && page_[form].tag == Tag::Form ? form : no_node;
}

}  // namespace skiff::observe
