#pragma once

#include "engine/web/css/cssom/css_rule.h"
#include "engine/web/css/cssom/media_list.h"
#include "engine/web/css/selectors/selector_parser.h"
#include "url/url.h"

namespace skiff::js {
class Promise;
}

// https://drafts.csswg.org/cssom/#css-style-sheets
namespace skiff::web {

struct CSSStyleSheetInit;

// Every one is a CSSStyleSheet, which has its members.
class StyleSheet : public js::Wrappable {
  SKIFF_INTERFACE(StyleSheet);
};

class CSSStyleSheet final : public StyleSheet {
  SKIFF_INTERFACE(CSSStyleSheet);

 public:
  struct Origin {
    // Null for the user agent's own.
    Document* document = nullptr;
    // A constructed sheet has neither.
    Element* owner_node = nullptr;
    CSSRule* owner_rule = nullptr;
    std::optional<url::Url> location;
    // Script may not read a sheet of another origin.
    bool is_readable = true;
  };

  // The text is parsed when the rules are first needed.
  static CSSStyleSheet* from_text(const Origin& origin, std::string text, std::string_view media);
  static Result<CSSStyleSheet*> create(const CSSStyleSheetInit& init);
  CSSStyleSheet(const Origin& origin, std::string text);

  CSSRuleList& rule_list();
  bool is_parsed() const { return is_parsed_; }
  // The text that it was made from. Parsing drops that, unless a client is inspecting sheets.
  const std::optional<std::string>& source() const { return source_; }
  static inline int inspectors = 0;
  Document* document() const { return document_; }
  const url::Url& base_url() const;
  bool is_constructed() const { return is_constructed_; }
  bool is_quirks() const;
  // The element that this sheet, or the one that imports it, belongs to.
  Element* root_owner() const;
  void clear_owner() { owner_node_ = nullptr; }
  void mark_adopted() { is_adopted_ = true; }
  void did_change();

  const std::optional<url::Url>& location() const { return location_; }
  Element* owner_node() const { return owner_node_; }
  MediaList& media() const { return *media_; }
  bool disabled() const { return is_disabled_; }
  void set_disabled(bool disabled);
  CSSRule* owner_rule() const { return owner_rule_; }
  Result<CSSRuleList*> css_rules();
  Result<CSSRuleList*> rules() { return css_rules(); }
  Result<uint32_t> insert_rule(std::string_view text, uint32_t index);
  Result<void> delete_rule(uint32_t index) { return TRY(css_rules())->remove(index); }
  Result<int32_t> add_rule(std::string_view selector, std::string_view declarations,
                           std::optional<uint32_t> index);
  Result<void> remove_rule(uint32_t index) { return delete_rule(index); }
  Result<js::Promise*> replace(std::string text);
  Result<void> replace_sync(std::string text);

  void Trace(js::Visitor* visitor) const override;

  css::NamespaceMap namespaces;

 private:
  js::Member<Document> document_;
  js::Member<Element> owner_node_;
  js::Member<CSSRule> owner_rule_;
  js::Member<MediaList> media_;
  js::Member<CSSRuleList> rules_;
  std::optional<std::string> source_;
  std::optional<url::Url> location_;
  bool is_readable_;
  bool is_constructed_;
  bool is_disabled_ = false;
  bool is_adopted_ = false;
  bool is_parsed_ = false;
};

inline CSSStyleSheet& as_css(StyleSheet& sheet) { return static_cast<CSSStyleSheet&>(sheet); }
inline std::string_view type(StyleSheet&) { return "text/css"; }
const std::string* href(StyleSheet& sheet);
inline Element* owner_node(StyleSheet& sheet) { return as_css(sheet).owner_node(); }
CSSStyleSheet* parent_style_sheet(StyleSheet& sheet);
const std::string* title(StyleSheet& sheet);
inline MediaList& media(StyleSheet& sheet) { return as_css(sheet).media(); }
inline bool disabled(StyleSheet& sheet) { return as_css(sheet).disabled(); }
inline void set_disabled(StyleSheet& sheet, bool disabled) { as_css(sheet).set_disabled(disabled); }

}  // namespace skiff::web
