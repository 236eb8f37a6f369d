#include "engine/web/css/cssom/css_style_sheet.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/web/css/cssom/rule_builder.h"
#include "engine/web/css/cssom/style_sheet_list.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/global_scope.h"
#include "idl/css_style_sheet_init.h"

namespace skiff::web {

CSSStyleSheet::CSSStyleSheet(const Origin& origin, std::string text)
    : document_(origin.document),
      owner_node_(origin.owner_node),
      owner_rule_(origin.owner_rule),
      source_(std::move(text)),
      location_(origin.location),
      is_readable_(origin.is_readable),
      is_constructed_(!origin.owner_node && !origin.owner_rule) {}

CSSStyleSheet* CSSStyleSheet::from_text(const Origin& origin, std::string text, std::string_view media) {
  // What it imports must start loading now.
  const bool imports = text.contains("@import");
  auto* sheet = js::make<CSSStyleSheet>(origin, std::move(text));
  sheet->media_ = js::make<MediaList>(sheet, media);
  sheet->rules_ = js::make<CSSRuleList>();
  if (imports) sheet->rule_list();
  return sheet;
}

Result<CSSStyleSheet*> CSSStyleSheet::create(const CSSStyleSheetInit& init) {
  Origin origin{GlobalScope::current().associated_document()};
  if (init.base_url && !(origin.location = origin.document->parse_url(*init.base_url)))
    return fail(DomError::NotAllowed, "The base URL is invalid.");
  const auto* text = std::get_if<std::string>(&init.media);
  CSSStyleSheet* sheet = from_text(origin, {}, text ? *text : std::get<MediaList*>(init.media)->media_text());
  sheet->is_disabled_ = init.disabled;
  return sheet;
}

CSSRuleList& CSSStyleSheet::rule_list() {
  if (!source_ || std::exchange(is_parsed_, true)) return *rules_;
  build_sheet_rules(*source_, *this, *rules_);
  if (inspectors == 0) source_.reset();
  return *rules_;
}

const url::Url& CSSStyleSheet::base_url() const {
  static const url::Url blank;
  if (location_) return *location_;
  return document_ ? document_->base_url() : blank;
}

bool CSSStyleSheet::is_quirks() const { return document_ && !is_constructed_ && document_->in_quirks_mode(); }

Element* CSSStyleSheet::root_owner() const {
  return owner_rule_ ? owner_rule_->sheet().root_owner() : owner_node_.Get();
}

void CSSStyleSheet::did_change() {
  if (const Element* owner = root_owner()) StyleSheetList::of(owner->root()).did_change();
  if (is_adopted_) StyleSheetList::adopted_sheet_changed(*document_);
}

void CSSStyleSheet::set_disabled(bool disabled) {
  if (std::exchange(is_disabled_, disabled) != disabled) did_change();
}

Result<CSSRuleList*> CSSStyleSheet::css_rules() {
  if (!is_readable_) return fail(DomError::Security, "Cannot access rules");
  return &rule_list();
}

Result<uint32_t> CSSStyleSheet::insert_rule(std::string_view text, uint32_t index) {
  return TRY(css_rules())->insert(text, index, {*this});
}

Result<int32_t> CSSStyleSheet::add_rule(std::string_view selector, std::string_view declarations,
                                        std::optional<uint32_t> index) {
  TRY(insert_rule(concat(selector, " { ", declarations, " }"), index.value_or(rule_list().length())));
  return -1;
}

Result<void> CSSStyleSheet::replace_sync(std::string text) {
  if (!is_constructed_) return fail(DomError::NotAllowed, "Only a constructed sheet can be replaced.");
  for (CSSRule* rule : std::exchange(rules_->rules, {})) rule->detach();
  namespaces.clear();
  source_ = std::move(text);
  is_parsed_ = false;
  // Script may hold the list already.
  if (!rules_->existing_wrapper(0).IsEmpty()) rule_list();
  did_change();
  return {};
}

Result<js::Promise*> CSSStyleSheet::replace(std::string text) {
  TRY(replace_sync(std::move(text)));
  return js::resolved_promise(this);
}

void CSSStyleSheet::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_, owner_node_, owner_rule_, media_, rules_);
  StyleSheet::Trace(visitor);
}

const std::string* href(StyleSheet& sheet) {
  const std::optional<url::Url>& location = as_css(sheet).location();
  return location && !as_css(sheet).is_constructed() ? &location->href() : nullptr;
}

CSSStyleSheet* parent_style_sheet(StyleSheet& sheet) {
  return as_css(sheet).owner_rule() ? as_css(sheet).owner_rule()->parent_style_sheet() : nullptr;
}

const std::string* title(StyleSheet& sheet) {
  const Element* owner = as_css(sheet).owner_node();
  const std::string* text = owner && !owner->is_in_shadow_tree() ? owner->attribute("title"_atom) : nullptr;
  return text && !text->empty() ? text : nullptr;
}

}  // namespace skiff::web
