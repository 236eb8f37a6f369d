#pragma once

#include "engine/web/css/cssom/css_rule.h"

// Makes rule objects from text. What is invalid or unknown is left out.
namespace skiff::web {

void build_sheet_rules(std::string_view text, CSSStyleSheet& sheet, CSSRuleList& list);
CSSRule* build_one_rule(std::string_view text, const CSSRule::Place& place);
// Once a rule is in its list: an import starts to load, and a namespace counts for later selectors.
void activate_rule(CSSRule& rule);

}  // namespace skiff::web
