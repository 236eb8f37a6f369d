#include "observe/reader/shell.h"

#include <algorithm>

#include "base/strings.h"

namespace skiff::observe {

bool is_in_section(const Snapshot& page, NodeIndex index) {
  return closest(page, page[index].parent, [&](NodeIndex at) {
           return is_any(page[at].tag, {Tag::Article, Tag::Aside, Tag::Main, Tag::Nav, Tag::Section}) ||
                  is_one_of(page.attribute(at, "role"),
                            {"article", "complementary", "main", "navigation", "region"});
         }) != no_node;
}

bool is_shell(const Snapshot& page, NodeIndex index) {
  if (!is_element(page[index])) return false;
  const std::string role = declared_role(page, index);
  if (is_one_of(role, {"navigation", "complementary", "dialog", "alertdialog", "banner", "contentinfo"}))
    return true;
  if (role == "main") return false;
  if (is_any(page[index].tag, {Tag::Header, Tag::Footer})) return !is_in_section(page, index);
  return is_any(page[index].tag, {Tag::Nav, Tag::Aside, Tag::Dialog});
}

void drop_shell(const Snapshot& page, NodeIndex root, NodeSet& dropped) {
  std::vector<NodeIndex> shell;
  size_t all_text = 0;
  size_t shell_text = 0;
  for (NodeIndex index = root + 1; index < page[root].end; ++index) {
    const bool in_shell = !shell.empty() && contains(page, shell.back(), index);
    if (!in_shell && is_shell(page, index)) shell.push_back(index);
    if (page[index].kind != NodeKind::Text || !is_visible(page[index])) continue;
    const size_t length = trim(page[index].text).size();
    all_text += length;
    if (in_shell) shell_text += length;
  }
  if (shell_text * 2 > all_text) return;
  for (const NodeIndex index : shell) dropped[index] = true;
}

}  // namespace skiff::observe
