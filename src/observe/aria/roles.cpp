#include "observe/aria/roles.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "observe/controls.h"
#include "observe/nodes.h"
#include "observe/reader/shell.h"

namespace skiff::observe {
namespace {

// clang-format off
constexpr auto aria_roles = std::to_array<std::string_view>({
    "alert", "alertdialog", "application", "article", "banner", "blockquote", "button", "caption", "cell",
    "checkbox", "code", "columnheader", "combobox", "comment", "complementary", "contentinfo", "definition",
    "deletion", "dialog", "document", "emphasis", "feed", "figure", "form", "generic", "grid", "gridcell",
    "group", "heading", "image", "insertion", "link", "list", "listbox", "listitem", "log", "main", "mark",
    "marquee", "math", "menu", "menubar", "menuitem", "menuitemcheckbox", "menuitemradio", "meter",
    "navigation", "none", "note", "option", "paragraph", "progressbar", "radio", "radiogroup", "region", "row",
    "rowgroup", "rowheader", "scrollbar", "search", "searchbox", "separator", "slider", "spinbutton", "status",
    "strong", "subscript", "suggestion", "superscript", "switch", "tab", "table", "tablist", "tabpanel", "term",
    "textbox", "time", "timer", "toolbar", "tooltip", "tree", "treegrid", "treeitem",
});
// clang-format on
static_assert(std::ranges::is_sorted(aria_roles));

// The first token of `role` that is one.
std::string_view explicit_role(const Snapshot& page, NodeIndex index) {
  const std::string tokens = to_ascii_lower(page.attribute(index, "role"));
  for (const std::string_view token : split_on_whitespace(tokens)) {
    if (token == "img") return "image";
    if (token == "presentation") return "none";
    const auto* found = std::ranges::lower_bound(aria_roles, token);
    if (found != aria_roles.end() && *found == token) return *found;
  }
  return {};
}

bool has_label(const Snapshot& page, NodeIndex index) {
  return !trim(page.attribute(index, "aria-label")).empty() || page.has_attribute(index, "aria-labelledby") ||
         !trim(page.attribute(index, "title")).empty();
}

std::string_view input_role(const Snapshot& page, NodeIndex index) {
  const std::string_view type = input_type(page, index);
  if (is_checkable_type(type)) return type;
  if (is_button_type(type) || type == "file") return "button";
  if (type == "hidden") return "none";
  if (type == "range") return "slider";
  if (type == "number") return "spinbutton";
  if (type != "password" && page.has_attribute(index, "list")) return "combobox";
  return type == "search" ? "searchbox" : "textbox";
}

std::string_view header_cell_role(const Snapshot& page, NodeIndex cell) {
  const std::string scope = to_ascii_lower(page.attribute(cell, "scope"));
  if (scope.starts_with("row")) return "rowheader";
  if (scope.starts_with("col")) return "columnheader";
  const NodeIndex data =
      find_child(page, page[cell].parent, [&](NodeIndex at) { return page[at].tag == Tag::Td; });
  return data == no_node || data < cell ? "columnheader" : "rowheader";
}

std::string_view fixed_role(Tag tag) {
  switch (tag) {
    case Tag::Article: return "article";
    case Tag::Aside: return "complementary";
    case Tag::Blockquote: return "blockquote";
    case Tag::Button: return "button";
    case Tag::Caption: return "caption";
    case Tag::Code: return "code";
    case Tag::Dd: return "definition";
    case Tag::Del:
    case Tag::S: return "deletion";
    case Tag::Dfn:
    case Tag::Dt: return "term";
    case Tag::Address:
    case Tag::Details:
    case Tag::Fieldset:
    case Tag::Hgroup:
    case Tag::Optgroup: return "group";
    case Tag::Dialog: return "dialog";
    case Tag::Em: return "emphasis";
    case Tag::Figure: return "figure";
    case Tag::Form: return "form";
    case Tag::Frame:
    case Tag::Iframe: return "Iframe";
    case Tag::Hr: return "separator";
    case Tag::Ins: return "insertion";
    case Tag::Li: return "listitem";
    case Tag::Main: return "main";
    case Tag::Mark: return "mark";
    case Tag::Math: return "math";
    case Tag::Menu:
    case Tag::Ol:
    case Tag::Ul: return "list";
    case Tag::Meter: return "meter";
    case Tag::Nav: return "navigation";
    case Tag::Option: return "option";
    case Tag::Output: return "status";
    case Tag::P: return "paragraph";
    case Tag::Progress: return "progressbar";
    case Tag::Search: return "search";
    case Tag::Strong: return "strong";
    case Tag::Sub: return "subscript";
    case Tag::Sup: return "superscript";
    case Tag::Table: return "table";
    case Tag::Tbody:
    case Tag::Tfoot:
    case Tag::Thead: return "rowgroup";
    case Tag::Td: return "cell";
    case Tag::Textarea: return "textbox";
    case Tag::Time: return "time";
    case Tag::Tr: return "row";
    case Tag::Audio: return "Audio";
    case Tag::Video: return "Video";
    default: return is_heading(tag) ? "heading" : "generic";
  }
}

std::string_view implicit_role(const Snapshot& page, NodeIndex index) {
  switch (page[index].tag) {
    case Tag::A:
    case Tag::Area: return is_link(page, index) ? "link" : "generic";
    case Tag::Footer: return is_in_section(page, index) ? "generic" : "contentinfo";
    case Tag::Header: return is_in_section(page, index) ? "generic" : "banner";
    case Tag::Img:
      return page.find_attribute(index, "alt") == "" && !has_label(page, index) ? "none" : "image";
    case Tag::Input: return input_role(page, index);
    case Tag::Section: return has_label(page, index) ? "region" : "generic";
    case Tag::Select: {
      const bool is_list =
          page.has_attribute(index, "multiple") || parse_integer(page.attribute(index, "size")) > 1;
      return is_list ? "listbox" : "combobox";
    }
    case Tag::Summary: return page[page[index].parent].tag == Tag::Details ? "button" : "generic";
    case Tag::Th: return header_cell_role(page, index);
    default: return fixed_role(page[index].tag);
  }
}

}  // namespace

std::string_view role_of(const Snapshot& page, NodeIndex index) {
  if (page[index].kind == NodeKind::Document) return "RootWebArea";
  if (!is_element(page[index])) return "none";
  const std::string_view declared = explicit_role(page, index);
  if (!declared.empty() && declared != "none") return declared;
  const std::string_view implicit = implicit_role(page, index);
  // https://w3c.github.io/aria/#conflict_resolution_presentation_none
  const bool must_keep_role = is_widget_role(implicit) || page.has_attribute(index, "tabindex") ||
                              page.has_attribute(index, "aria-label");
  return declared.empty() || must_keep_role ? implicit : declared;
}

bool is_widget_role(std::string_view role) {
  return is_one_of(role, {"button", "link", "checkbox", "radio", "switch", "tab", "menuitem",
                          "menuitemcheckbox", "menuitemradio", "option", "treeitem", "combobox", "listbox",
                          "textbox", "searchbox", "slider", "spinbutton", "scrollbar"});
}

bool is_named_by_content(std::string_view role) {
  return is_one_of(role, {"button", "link", "checkbox", "radio", "switch", "tab", "menuitem",
                          "menuitemcheckbox", "menuitemradio", "option", "treeitem", "heading",
                          "columnheader", "rowheader", "gridcell", "tooltip", "code"});
}

}  // namespace skiff::observe
