#pragma once

#include "base/atom.h"
#include "engine/js/to_js.h"
#include "engine/web/css/cssom/css_rule.h"
#include "engine/web/css/cssom/media_list.h"

namespace skiff::web {

class CSSKeyframeRule;

class CSSConditionRule : public CSSGroupingRule {
  SKIFF_INTERFACE(CSSConditionRule);

 public:
  CSSConditionRule(Type type, const Place& place, std::string_view condition)
      : CSSGroupingRule(type, place), condition_(condition) {}
  virtual std::string condition_text() const { return condition_; }

 private:
  std::string condition_;
};

class CSSMediaRule final : public CSSConditionRule {
  SKIFF_INTERFACE(CSSMediaRule);

 public:
  CSSMediaRule(const Place& place, MediaList& media)
      : CSSConditionRule(Type::Media, place, {}), media_(&media) {}

  MediaList& media() const { return *media_; }
  std::string condition_text() const override { return media_->media_text(); }
  std::string css_text() override { return serialize_block("@media " + condition_text()); }
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<MediaList> media_;
};

class CSSSupportsRule final : public CSSConditionRule {
  SKIFF_INTERFACE(CSSSupportsRule);

 public:
  CSSSupportsRule(const Place& place, std::string_view condition, bool matches)
      : CSSConditionRule(Type::Supports, place, condition), matches_(matches) {}

  bool matches() const { return matches_; }
  std::string css_text() override { return serialize_block("@supports " + condition_text()); }

 private:
  bool matches_;
};

// Kept for script to read. Its rules never apply: that would need layout in the middle of style.
class CSSContainerRule final : public CSSConditionRule {
  SKIFF_INTERFACE(CSSContainerRule);

 public:
  CSSContainerRule(const Place& place, std::string_view condition)
      : CSSConditionRule(Type::Container, place, condition) {}
  std::string css_text() override { return serialize_block("@container " + condition_text()); }
};

class CSSLayerBlockRule final : public CSSGroupingRule {
  SKIFF_INTERFACE(CSSLayerBlockRule);

 public:
  CSSLayerBlockRule(const Place& place, std::string_view name)
      : CSSGroupingRule(Type::LayerBlock, place), name_(name) {}

  const std::string& name() const { return name_; }
  std::string css_text() override { return serialize_block("@layer " + name_); }

 private:
  std::string name_;
};

class CSSLayerStatementRule final : public CSSRule {
  SKIFF_INTERFACE(CSSLayerStatementRule);

 public:
  CSSLayerStatementRule(const Place& place, std::vector<std::string> names)
      : CSSRule(Type::LayerStatement, place), names_(std::move(names)) {}

  const std::vector<std::string>& names() const { return names_; }
  js::Local name_list() const { return js::to_frozen_array(names_); }
  std::string css_text() override;

 private:
  std::vector<std::string> names_;
};

class CSSImportRule final : public CSSRule {
  SKIFF_INTERFACE(CSSImportRule);

 public:
  struct Details {
    std::string href;
    std::optional<std::string> layer_name;
    std::optional<std::string> supports_text;
    bool is_supported = true;
  };

  CSSImportRule(const Place& place, Details details, MediaList& media)
      : CSSRule(Type::Import, place), details_(std::move(details)), media_(&media) {}

  const std::string& href() const { return details_.href; }
  const std::optional<std::string>& layer_name() const { return details_.layer_name; }
  const std::optional<std::string>& supports_text() const { return details_.supports_text; }
  bool is_supported() const { return details_.is_supported; }
  MediaList& media() const { return *media_; }
  CSSStyleSheet* style_sheet() const { return imported_; }
  void set_style_sheet(CSSStyleSheet& imported);
  std::string css_text() override;
  void Trace(js::Visitor* visitor) const override;

 private:
  Details details_;
  js::Member<MediaList> media_;
  js::Member<CSSStyleSheet> imported_;
};

class CSSNamespaceRule final : public CSSRule {
  SKIFF_INTERFACE(CSSNamespaceRule);

 public:
  CSSNamespaceRule(const Place& place, Atom prefix, Atom uri)
      : CSSRule(Type::Namespace, place), prefix_(prefix), uri_(uri) {}

  Atom prefix() const { return prefix_; }
  Atom namespace_uri() const { return uri_; }
  std::string css_text() override;

 private:
  Atom prefix_;
  Atom uri_;
};

// Its descriptors are kept as written.
class CSSFontFaceRule final : public CSSRule {
  SKIFF_INTERFACE(CSSFontFaceRule);

 public:
  using Descriptors = std::vector<std::pair<std::string, std::string>>;
  CSSFontFaceRule(const Place& place, Descriptors descriptors)
      : CSSRule(Type::FontFace, place), descriptors_(std::move(descriptors)) {}

  const Descriptors& descriptors() const { return descriptors_; }
  std::string css_text() override;

 private:
  Descriptors descriptors_;
};

class CSSPropertyRule final : public CSSRule {
  SKIFF_INTERFACE(CSSPropertyRule);

 public:
  struct Details {
    Atom name;
    std::string syntax;
    bool inherits = false;
    std::optional<std::string> initial_value;
  };

  CSSPropertyRule(const Place& place, Details details)
      : CSSRule(Type::Property, place), details_(std::move(details)) {}

  Atom name() const { return details_.name; }
  const std::string& syntax() const { return details_.syntax; }
  bool inherits() const { return details_.inherits; }
  const std::optional<std::string>& initial_value() const { return details_.initial_value; }
  std::string css_text() override;

 private:
  Details details_;
};

class CSSKeyframesRule final : public CSSRule {
  SKIFF_INTERFACE(CSSKeyframesRule);

 public:
  CSSKeyframesRule(const Place& place, std::string_view name, CSSRuleList& frames)
      : CSSRule(Type::Keyframes, place), name_(name), frames_(&frames) {}

  const std::string& name() const { return name_; }
  void set_name(std::string name);
  CSSRuleList& css_rules() const { return *frames_; }
  uint32_t length() const { return frames_->length(); }
  CSSRule* item(uint32_t index) const { return frames_->item(index); }
  void append_rule(std::string_view text);
  void delete_rule(std::string_view keys);
  CSSRule* find_rule(std::string_view keys) const { return item(index_of(keys)); }
  std::string css_text() override;
  void Trace(js::Visitor* visitor) const override;

 private:
  uint32_t index_of(std::string_view keys) const;

  std::string name_;
  js::Member<CSSRuleList> frames_;
};

}  // namespace skiff::web
