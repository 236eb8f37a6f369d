#include "engine/web/css/cssom/media_list.h"

#include "base/strings.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web {
namespace {

std::vector<std::string> parse(std::string_view text) {
  return css::parse_media_queries(css::TokenList(text).stream());
}

}  // namespace

MediaList::MediaList(CSSStyleSheet* sheet, std::string_view text) : sheet_(sheet), queries_(parse(text)) {}

bool MediaList::matches_text(std::string_view text, css::ViewportSize viewport) {
  return css::matches_media(parse(text), viewport);
}

std::string MediaList::media_text() const { return join(queries_, ", "); }

void MediaList::set_media_text(std::string_view text) {
  queries_ = parse(text);
  sheet_->did_change();
}

void MediaList::append_medium(std::string_view text) {
  const std::vector<std::string> added = parse(text);
  if (added.size() != 1 || std::ranges::contains(queries_, added.front())) return;
  queries_.push_back(added.front());
  sheet_->did_change();
}

Result<void> MediaList::delete_medium(std::string_view text) {
  const std::vector<std::string> removed = parse(text);
  if (removed.size() != 1) return {};
  if (std::erase(queries_, removed.front()) == 0)
    return fail(DomError::NotFound, concat("Failed to delete '", text, "'."));
  sheet_->did_change();
  return {};
}

void MediaList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, sheet_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
