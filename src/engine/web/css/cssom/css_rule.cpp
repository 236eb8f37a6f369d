#include "engine/web/css/cssom/css_rule.h"

#include "base/strings.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/cssom/rule_builder.h"

namespace skiff::web {
namespace {

// Imports come first, then namespaces, then everything else. A layer statement may stand anywhere.
std::optional<int> rank_of(const CSSRule& rule) {
  if (rule.kind() == CSSRule::Type::LayerStatement) return std::nullopt;
  if (rule.kind() == CSSRule::Type::Import) return 0;
  return rule.kind() == CSSRule::Type::Namespace ? 1 : 2;
}

std::unexpected<Error> out_of_range(uint32_t index) {
  return fail(DomError::IndexSize, concat("The index provided (", index, ") is outside the list of rules."));
}

}  // namespace

CSSRule::CSSRule(Type type, const Place& place) : sheet_(&place.sheet), parent_(place.parent), kind_(type) {}

CSSStyleSheet* CSSRule::parent_style_sheet() const {
  if (is_detached_) return nullptr;
  return parent_ ? parent_->parent_style_sheet() : sheet_.Get();
}

void CSSRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, sheet_, parent_);
  Wrappable::Trace(visitor);
}

Result<uint32_t> CSSRuleList::insert(std::string_view text, uint32_t index, const CSSRule::Place& place) {
  if (index > length()) return out_of_range(index);
  CSSRule* rule = build_one_rule(text, place);
  if (!rule) return fail(DomError::Syntax, concat("Failed to parse the rule '", text, "'."));
  const std::optional<int> rank = rank_of(*rule);
  if (rank && ((place.parent && *rank < 2) || (index > 0 && rank_of(*rules[index - 1]).value_or(0) > *rank) ||
               (index < length() && rank_of(*rules[index]).value_or(2) < *rank)))
    return fail(DomError::HierarchyRequest, "The rule cannot stand at that place.");
  rules.emplace(rules.begin() + index, rule);
  activate_rule(*rule);
  place.sheet.did_change();
  return index;
}

Result<void> CSSRuleList::remove(uint32_t index) {
  if (index >= length()) return out_of_range(index);
  rules[index]->detach();
  rules[index]->sheet().did_change();
  rules.erase(rules.begin() + index);
  return {};
}

std::string CSSRuleList::serialize_indented() const {
  std::string text;
  for (CSSRule* rule : rules) text += concat("  ", rule->css_text(), '\n');
  return text;
}

void CSSRuleList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, rules);
  Wrappable::Trace(visitor);
}

CSSRuleList& CSSGroupingRule::css_rules() {
  if (!rules_) rules_ = js::make<CSSRuleList>();
  return *rules_;
}

std::string CSSGroupingRule::serialize_block(std::string_view head) {
  return concat(trim(head), " {\n", css_rules().serialize_indented(), '}');
}

void CSSGroupingRule::Trace(js::Visitor* visitor) const {
  js::trace(visitor, rules_);
  CSSRule::Trace(visitor);
}

}  // namespace skiff::web
