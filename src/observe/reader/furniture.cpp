#include "observe/reader/furniture.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/reader/shell.h"

namespace skiff::observe {
namespace {

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> stems) {
  return std::ranges::any_of(stems, [word](std::string_view stem) { return word.starts_with(stem); });
}

Furniture hint_of_word(std::string_view word) {
  if (starts_with_any(word, {"comment", "disqus", "replies"}) && word != "commentary")
    return Furniture::Comments;
  const bool is_furniture =
      is_one_of(word, {"ad", "ads", "banner", "bio", "consent", "cookie", "modal", "nav", "pager", "popular",
                       "popup", "skip", "social", "tags", "toolbar", "trending"}) ||
      starts_with_any(word, {"advert", "breadcrumb", "byline", "footer", "masthead", "navbar", "navigation",
                             "newsletter", "pagination", "promo", "recommend", "related", "share", "sharing",
                             "sidebar", "signup", "sponsor", "subscribe"});
  return is_furniture ? Furniture::Other : Furniture::None;
}

// Words end at punctuation, digits and camelCase humps.
size_t word_end(std::string_view name, size_t start) {
  size_t end = start + 1;
  while (end < name.size() && is_ascii_alpha(name[end]) &&
         !(is_ascii_upper(name[end]) && is_ascii_lower(name[end - 1])))
    ++end;
  return end;
}

Furniture hint_of_name(std::string_view name) {
  for (size_t start = 0, end = 0; start < name.size(); start = end) {
    end = is_ascii_alpha(name[start]) ? word_end(name, start) : start + 1;
    if (end - start < 2) continue;
    const std::string word = to_ascii_lower(name.substr(start, end - start));
    // "has-sidebar" describes a layout, and "tag-social" the topic of a post.
    if (is_one_of(word, {"has", "no", "with", "without", "tag", "category"})) break;
    if (const Furniture hint = hint_of_word(word); hint != Furniture::None) return hint;
  }
  return Furniture::None;
}

// Documentation makes the id of a heading, or of its section, from the heading's words.
bool has_id_from_heading(const Snapshot& page, NodeIndex index) {
  if (is_heading(page[index].tag) || is_heading(page[page[index].parent].tag)) return true;
  const NodeIndex first = find_child(page, index, [&](NodeIndex at) { return is_element(page[at]); });
  return page[index].tag == Tag::Section && first != no_node && is_heading(page[first].tag) &&
         page.attribute(index, "id") != "comments";
}

}  // namespace

Furniture furniture_hint(const Snapshot& page, NodeIndex index) {
  const Tag tag = page[index].tag;
  if (!is_element(page[index]) || is_any(tag, {Tag::Html, Tag::Body, Tag::Main})) return Furniture::None;
  Furniture hint =
      has_id_from_heading(page, index) ? Furniture::None : hint_of_name(page.attribute(index, "id"));
  for (const std::string_view name : split_on_whitespace(page.attribute(index, "class")))
    hint = std::max(hint, hint_of_name(name));
  const bool is_furniture =
      is_shell(page, index) || page.attribute(index, "aria-hidden") == "true" ||
      is_any(tag, {Tag::Footer, Tag::Button, Tag::Select, Tag::Textarea, Tag::Search}) ||
      is_one_of(declared_role(page, index), {"menu", "menubar", "toolbar", "search", "alert"});
  return std::max(hint, is_furniture ? Furniture::Other : Furniture::None);
}

}  // namespace skiff::observe
