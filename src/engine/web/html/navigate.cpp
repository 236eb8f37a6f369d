#include "engine/web/html/navigate.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/new_window.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

// The text after the delay, as in `; url='next.html'`.
std::string_view refresh_target(std::string_view text) {
  text = trim(text);
  if (text.starts_with(';') || text.starts_with(',')) text = trim(text.substr(1));
  if (starts_with_ignoring_case(text, "url") && trim(text.substr(3)).starts_with('='))
    text = trim(trim(text.substr(3)).substr(1));
  if (!text.starts_with('"') && !text.starts_with('\'')) return text;
  return text.substr(1, text.find(text.front(), 1) - 1);
}

}  // namespace

void navigate(Document& source, NavigationRequest request, std::string_view link_types) {
  Navigable* own = navigable_of(source);
  if (!own) return;
  if (Navigable* target = own->find_target(request.target))
    return target->navigate(&source, std::move(request));
  const bool keeps_opener = has_token(link_types, "opener") ||
                            !(equals_ignoring_case(request.target, "_blank") ||
                              has_token(link_types, "noopener") || has_token(link_types, "noreferrer"));
  open_new_window(source, std::move(request), keeps_opener);
}

void schedule_refresh(Document& document, std::string_view content) {
  content = trim(content);
  const size_t number_end = std::min(content.find_first_not_of("0123456789."), content.size());
  const std::string_view rest = content.substr(number_end);
  if (number_end == 0 || (!rest.empty() && rest[0] != ';' && rest[0] != ',' && !is_ascii_whitespace(rest[0])))
    return;
  const auto seconds = static_cast<double>(
      parse_integer(content.substr(0, std::min(content.find('.'), number_end))).value_or(0));

  const std::string_view target = refresh_target(rest);
  const std::optional<url::Url> url = target.empty() ? document.url() : document.parse_url(target);
  if (!url || url->scheme() == "javascript" || !document.window()) return;
  DocumentLoad::of(document).refresh_after_load(seconds * 1000,
                                                {.url = *url, .replace = true, .reason = "metaTagRefresh"});
}

}  // namespace skiff::web
