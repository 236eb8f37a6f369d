#include "engine/web/css/cssom/at_rules.h"

#include "base/css_escape.h"
#include "base/strings.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/cssom/style_rules.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web {

void CSSMediaRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, media_);
  CSSConditionRule::Trace(visitor);
}

std::string CSSLayerStatementRule::css_text() { return concat("@layer ", join(names_, ", "), ';'); }

void CSSImportRule::set_style_sheet(CSSStyleSheet& imported) {
  imported_ = &imported;
  sheet().did_change();
}

std::string CSSImportRule::css_text() {
  std::string text = concat("@import url(", css_string(href()), ')');
  if (const auto& layer = details_.layer_name)
    text += layer->empty() ? " layer" : concat(" layer(", *layer, ')');
  if (details_.supports_text) text += concat(" supports(", *details_.supports_text, ')');
  return concat(text, media_->length() > 0 ? " " : "", media_->media_text(), ';');
}

void CSSImportRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, media_, imported_);
  CSSRule::Trace(visitor);
}

std::string CSSNamespaceRule::css_text() {
  return concat("@namespace ", prefix_.empty() ? "" : css_identifier(prefix_) + ' ', "url(", css_string(uri_),
                ");");
}

std::string CSSFontFaceRule::css_text() {
  std::string text = "@font-face { ";
  for (const auto& [name, value] : descriptors_) text += concat(name, ": ", value, "; ");
  return text + '}';
}

std::string CSSPropertyRule::css_text() {
  return concat("@property ", css_identifier(name()), " { syntax: ", css_string(syntax()),
                "; inherits: ", inherits() ? "true; " : "false; ",
                details_.initial_value ? concat("initial-value: ", *details_.initial_value, "; ") : "", '}');
}

void CSSKeyframesRule::set_name(std::string name) {
  name_ = std::move(name);
  sheet().did_change();
}

// A rule that does not parse is ignored here.
void CSSKeyframesRule::append_rule(std::string_view text) {
  std::ignore = frames_->insert(text, length(), {sheet(), this});
}
void CSSKeyframesRule::delete_rule(std::string_view keys) { std::ignore = frames_->remove(index_of(keys)); }

// The last with these keys; past the end if there is none.
uint32_t CSSKeyframesRule::index_of(std::string_view keys) const {
  const std::vector<double> wanted = CSSKeyframeRule::parse_keys(css::TokenList(keys).stream());
  for (uint32_t i = length(); i-- > 0;)
    if (static_cast<CSSKeyframeRule*>(item(i))->percentages() == wanted) return i;
  return length();
}

std::string CSSKeyframesRule::css_text() {
  return concat("@keyframes ", css_identifier(name_), " { \n", frames_->serialize_indented(), '}');
}

void CSSKeyframesRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, frames_);
  CSSRule::Trace(visitor);
}

}  // namespace skiff::web
