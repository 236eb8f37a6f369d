#include "engine/web/css/style/user_agent_sheet.h"

#include "engine/web/css/cssom/css_style_sheet.h"

namespace skiff::web::css {
namespace {

#pragma clang diagnostic ignored "-Wc23-extensions"
// NOLINTNEXTLINE(modernize-avoid-c-arrays): its size comes from the file
constexpr char standard_text[] = {
#embed "user_agent.css"
    , 0};

// https://html.spec.whatwg.org/#tables-2
constexpr const char* quirks_text =
    "table { font-size: initial; font-weight: initial; font-style: initial; line-height: initial; "
    "white-space: initial; text-align: initial }"
    "form { margin-bottom: 1em } input:not([type=image i]), textarea { box-sizing: border-box }";

// They last as long as the process.
CSSStyleSheet* permanent_sheet(const char* text) {
  return (new js::Persistent<CSSStyleSheet>(CSSStyleSheet::from_text({}, text, "")))->Get();
}

}  // namespace

const RuleSet& user_agent_rules(bool is_quirks) {
  static const std::array sheets{permanent_sheet(standard_text), permanent_sheet(quirks_text)};
  static const auto& standard = *new RuleSet(std::span(sheets).first(1), {});
  static const auto& quirks = *new RuleSet(sheets, {});
  return is_quirks ? quirks : standard;
}

}  // namespace skiff::web::css
