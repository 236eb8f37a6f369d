#include "engine/devtools/accessibility/ax_roles.h"

#include "base/strings.h"
#include "observe/aria/roles.h"
#include "observe/controls.h"
#include "observe/nodes.h"

namespace skiff::devtools {
namespace {

using observe::NodeIndex;
using observe::Snapshot;
using observe::Tag;

NodeIndex table_around(const Snapshot& page, NodeIndex index) {
  return observe::closest(page, index, [&](NodeIndex at) { return page[at].tag == Tag::Table; });
}

// A small table with no sign of holding data is taken to be there for layout.
bool is_in_layout_table(const Snapshot& page, NodeIndex index) {
  constexpr int rows_of_data = 20;
  const NodeIndex table = table_around(page, index);
  if (table == observe::no_node || !is_one_of(page.attribute(table, "border"), {"", "0"})) return false;
  for (const std::string_view sign : {"role", "summary", "rules"})
    if (page.has_attribute(table, sign)) return false;
  int rows = 0;
  for (NodeIndex at = table + 1; at < page[table].end;) {
    const Tag tag = page[at].tag;
    if (is_any(tag, {Tag::Caption, Tag::Thead, Tag::Tfoot, Tag::Colgroup, Tag::Th}) ||
        page.has_attribute(at, "headers") || (tag == Tag::Tr && ++rows == rows_of_data))
      return false;
    at = tag == Tag::Td ? page[at].end : at + 1;
  }
  return true;
}

std::string_view table_part_role(const Snapshot& page, NodeIndex index, std::string_view role) {
  const NodeIndex table = table_around(page, index);
  const std::string_view table_role = table == observe::no_node ? "none" : observe::role_of(page, table);
  if (table_role == "none") return role == "cell" ? "generic" : "none";
  if (role == "cell" && table_role.ends_with("grid")) return "gridcell";
  if (page[index].tag == Tag::Tbody) return "generic";
  if (!is_in_layout_table(page, index)) return role;
  if (role == "table") return "LayoutTable";
  return role == "row" ? "LayoutTableRow" : "LayoutTableCell";
}

std::string_view input_role(std::string_view type, std::string_view role) {
  if (type == "color") return "ColorWell";
  if (type == "date") return "Date";
  if (type == "time") return "InputTime";
  return is_one_of(type, {"datetime-local", "month", "week"}) ? "DateTime" : role;
}

}  // namespace

std::string_view chromium_role_of(const Snapshot& page, NodeIndex index) {
  const std::string_view role = observe::role_of(page, index);
  if (const std::string declared = observe::declared_role(page, index);
      declared == role || declared == "img" || role == "none")
    return role;
  switch (page[index].tag) {
    case Tag::Abbr: return "Abbr";
    case Tag::Br: return "LineBreak";
    case Tag::Canvas: return "Canvas";
    case Tag::Dl: return "DescriptionList";
    case Tag::Figcaption: return "Figcaption";
    case Tag::Footer: return role == "generic" ? "sectionfooter" : role;
    case Tag::Header: return role == "generic" ? "sectionheader" : role;
    case Tag::Input: return input_role(observe::input_type(page, index), role);
    case Tag::Label: return "LabelText";
    case Tag::Legend: return "Legend";
    case Tag::Li: return observe::role_of(page, page[index].parent) == "none" ? "none" : role;
    case Tag::Math: return "MathMLMath";
    case Tag::Summary: return role == "button" ? "DisclosureTriangle" : role;
    case Tag::Svg: return "image";
    case Tag::Table:
    case Tag::Tbody:
    case Tag::Td:
    case Tag::Tr: return table_part_role(page, index, role);
    default: return role;
  }
}

bool takes_name_from_content(std::string_view role) {
  return role != "code" && (observe::is_named_by_content(role) ||
                            is_one_of(role, {"cell", "term", "DisclosureTriangle", "LayoutTableCell"}));
}

}  // namespace skiff::devtools
