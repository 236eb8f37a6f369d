#pragma once

#include "engine/js/to_js.h"
#include "engine/web/css/cssom/css_style_sheet.h"

namespace skiff::web {

namespace css {
class RuleSet;
}

// The style sheets of a document or a shadow root.
// https://drafts.csswg.org/cssom/#css-style-sheet-collections
class StyleSheetList final : public js::Wrappable {
  SKIFF_INTERFACE(StyleSheetList);

 public:
  explicit StyleSheetList(Node& root);
  ~StyleSheetList() override;
  static StyleSheetList& of(Node& root) { return root.supplement<StyleSheetList>(); }

  void add(CSSStyleSheet& owned);
  void remove(CSSStyleSheet& owned);
  void did_change();
  // A sheet does not know who has adopted it, so every scope of the document that adopts any starts again.
  static void adopted_sheet_changed(Document& document);

  // Its enabled rules, indexed.
  const css::RuleSet& rules();

  // As script's StyleSheetList, which leaves out adopted sheets.
  uint32_t length() const { return owned_.size(); }
  CSSStyleSheet* item(uint32_t index) const { return index < length() ? owned_[index].Get() : nullptr; }

  const std::vector<js::Member<CSSStyleSheet>>& adopted() const { return adopted_; }
  js::Local adopted_array();
  Result<void> adopt(const std::vector<CSSStyleSheet*>& sheets);

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<void> take_adopted(std::vector<CSSStyleSheet*> sheets);
  Result<js::Local> set_array_item(const v8::FunctionCallbackInfo<v8::Value>& trap);

  js::Member<Node> root_;
  // In tree order.
  std::vector<js::Member<CSSStyleSheet>> owned_;
  std::vector<js::Member<CSSStyleSheet>> adopted_;
  js::Value adopted_proxy_;
  std::unique_ptr<css::RuleSet> rules_;
  uint64_t adoption_version_ = 0;
};

inline StyleSheetList& style_sheets(Node& root) { return StyleSheetList::of(root); }
inline js::Local adopted_style_sheets(Node& root) { return StyleSheetList::of(root).adopted_array(); }
inline Result<void> set_adopted_style_sheets(Node& root, const std::vector<CSSStyleSheet*>& sheets) {
  return StyleSheetList::of(root).adopt(sheets);
}

}  // namespace skiff::web
