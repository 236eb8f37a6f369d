#include "observe/nodes.h"

#include "base/strings.h"
#include "url/url.h"

namespace skiff::observe {

bool is_cloaked(const Snapshot& page) {
  bool has_cloak = false;
  for (NodeIndex index = 0; index < page.size(); ++index) {
    const Node& node = page[index];
    if (node.kind == NodeKind::Text && is_visible(node) && !trim(node.text).empty()) return false;
    has_cloak |= node.invisible && node.document == 0 && is_any(node.tag, {Tag::Html, Tag::Body});
  }
  return has_cloak;
}

std::string text_content(const Snapshot& page, NodeIndex index) {
  std::string text;
  for (NodeIndex at = index; at < page[index].end; ++at)
    if (page[at].kind == NodeKind::Text) text += page[at].text;
  return text;
}

std::string declared_role(const Snapshot& page, NodeIndex index) {
  const std::string_view roles = trim(page.attribute(index, "role"));
  return to_ascii_lower(roles.substr(0, roles.find_first_of(" \t\n")));
}

std::string collapse_spaces(std::string_view text) {
  return strip_and_collapse_whitespace(replace_all(text, "\u00A0", " "));
}

std::string resolve_url(std::string_view base_url, std::string_view url) {
  // Nearly every call has the base of the call before it.
  thread_local std::string base_text;
  thread_local std::optional<url::Url> base;
  if (base_url != base_text) {
    base_text = base_url;
    base = url::Url::parse(base_url);
  }
  const auto parsed = url::Url::parse(url, base ? &*base : nullptr);
  return std::string(parsed ? parsed->href() : trim(url));
}

std::string absolute_url(const Snapshot& page, NodeIndex index, std::string_view url) {
  const DocumentInfo& document = page.document_of(index);
  return resolve_url(document.base_url.empty() ? document.url : document.base_url, url);
}

}  // namespace skiff::observe
