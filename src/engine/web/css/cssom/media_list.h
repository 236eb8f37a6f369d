#pragma once

#include "engine/js/wrappable.h"
#include "engine/web/css/cssom/conditions.h"

namespace skiff::web {

class CSSStyleSheet;

// https://drafts.csswg.org/cssom/#the-medialist-interface
class MediaList final : public js::Wrappable {
  SKIFF_INTERFACE(MediaList);

 public:
  MediaList(CSSStyleSheet* sheet, std::string_view text);

  static bool matches_text(std::string_view text, css::ViewportSize viewport);
  bool matches(css::ViewportSize viewport) const { return css::matches_media(queries_, viewport); }

  std::string media_text() const;
  void set_media_text(std::string_view text);
  uint32_t length() const { return queries_.size(); }
  const std::string* item(uint32_t index) const { return index < length() ? &queries_[index] : nullptr; }
  void append_medium(std::string_view text);
  Result<void> delete_medium(std::string_view text);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<CSSStyleSheet> sheet_;
  std::vector<std::string> queries_;
};

}  // namespace skiff::web
