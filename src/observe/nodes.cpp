#include "observe/nodes.h"

#include "base/strings.h"
#include "url/url.h"

namespace skiff::observe {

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

std::string absolute_url(const Snapshot& page, NodeIndex index, std::string_view url) {
  // Nearly every call has the base of the call before it.
  thread_local std::string base_text;
  thread_local std::optional<url::Url> base;
  const DocumentInfo& document = page.document_of(index);
  const std::string_view wanted = document.base_url.empty() ? document.url : document.base_url;
  if (wanted != base_text) {
    base_text = wanted;
    base = url::Url::parse(wanted);
  }
  const auto parsed = url::Url::parse(url, base ? &*base : nullptr);
  return std::string(parsed ? parsed->href() : trim(url));
}

}  // namespace skiff::observe
