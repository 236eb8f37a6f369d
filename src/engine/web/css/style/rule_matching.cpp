#include "engine/web/css/style/rule_matching.h"

#include "base/strings.h"
#include "engine/web/css/cssom/style_rules.h"
#include "engine/web/css/cssom/style_sheet_list.h"
#include "engine/web/css/style/presentational_hints.h"
#include "engine/web/css/style/user_agent_sheet.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"

namespace skiff::web::css {

RuleMatcher::Scope& RuleMatcher::scope_of(Node& root) {
  if (const auto found = scopes_.find(&root); found != scopes_.end()) return found->second;
  auto* sheets = root.find_supplement<StyleSheetList>();
  const Element* host = root.is_shadow_root() ? static_cast<ShadowRoot&>(root).host() : nullptr;
  return scopes_.emplace(&root, Scope{sheets ? &sheets->rules() : nullptr, Matcher({.host = host})})
      .first->second;
}

const RuleSet* RuleMatcher::rules_of(Node& root) { return scope_of(root).rules; }

void RuleMatcher::hash_names(const Element& element) {
  hashes_.assign(1, hash_name(NameKind::Tag, element.local_name()));
  if (!element.id().empty()) hashes_.push_back(hash_name(NameKind::Id, element.id()));
  const std::string_view classes = element.attribute_or_empty("class"_atom);
  for (size_t start = 0; start < classes.size();) {
    size_t end = start;
    while (end < classes.size() && !is_ascii_whitespace(classes[end])) ++end;
    if (end > start) hashes_.push_back(hash_name(NameKind::Class, classes.substr(start, end - start)));
    start = end + 1;
  }
}

void RuleMatcher::count_names(const Element& element, int change) {
  hash_names(element);
  for (const uint32_t hash : hashes_) {
    ancestor_counts_[hash % filter_size] += change;
    ancestor_counts_[(hash >> 16U) % filter_size] += change;
  }
}

bool RuleMatcher::may_have_ancestors(const IndexedRule& rule) const {
  for (const uint32_t hash : rule.ancestor_hashes) {
    if (hash == 0) break;
    if (ancestor_counts_[hash % filter_size] == 0 || ancestor_counts_[(hash >> 16U) % filter_size] == 0)
      return false;
  }
  return true;
}

void RuleMatcher::try_rules(std::span<const IndexedRule> rules, Scope& scope, const Element& element,
                            const Match& like) {
  for (const IndexedRule& rule : rules) {
    if (!may_have_ancestors(rule) || !scope.matcher.applies(*rule.selector, element, rule.pseudo)) continue;
    matches_.push_back({&rule.declarations->block(*rule.rule), &rule.rule->sheet().base_url(), like.origin,
                        like.inwardness, false, scope.rules->rank_of(rule), rule.selector->specificity,
                        rule.order, rule.pseudo, &rule});
  }
}

void RuleMatcher::try_own_scope(Scope& scope, const Element& element, const Match& like) {
  if (!scope.rules) return;
  try_rules(scope.rules->universal, scope, element, like);
  for (const uint32_t hash : hashes_) try_rules(scope.rules->find(hash), scope, element, like);
  if (!scope.rules->has_attribute_keys) return;
  for (const Attribute& attribute : element.attribute_list())
    try_rules(scope.rules->find(hash_name(NameKind::Attribute, attribute.name.local)), scope, element, like);
}

void RuleMatcher::try_other_scopes(Element& element) {
  const auto try_list = [&](Node& root, std::vector<IndexedRule> RuleSet::* list, int inwardness) {
    if (Scope& scope = scope_of(root); scope.rules)
      try_rules(scope.rules->*list, scope, element, {.inwardness = inwardness});
  };
  int inwardness = 0;
  for (const Element* slot = slot_of(element); slot; slot = slot_of(*slot))
    try_list(slot->root(), &RuleSet::for_slotted, ++inwardness);
  if (ShadowRoot* own = element.attached_shadow_root()) try_list(*own, &RuleSet::for_host, ++inwardness);
  if (!element.is_in_shadow_tree() || !element.has_attribute("part"_atom)) return;
  inwardness = 0;
  for (Node* inner = &element; inner; inner = inner->root().parent_or_host())
    try_list(inner->root(), &RuleSet::for_parts, inwardness--);
}

std::span<const Match> RuleMatcher::match(Element& element) {
  matches_.clear();
  hash_names(element);
  if (!user_agent_) user_agent_.emplace(&user_agent_rules(document_.in_quirks_mode()), Matcher({}));
  try_own_scope(*user_agent_, element, {.origin = Match::Origin::UserAgent});
  if (const DeclarationBlock* hints = presentational_hints(element))
    matches_.push_back({hints, &document_.base_url(), Match::Origin::Markup});
  try_own_scope(scope_of(element.is_in_shadow_tree() ? element.root() : document_), element, {});
  try_other_scopes(element);
  if (const DeclarationBlock* own = inline_declarations(element))
    matches_.push_back({.block = own, .base_url = &document_.base_url(), .is_inline = true});
  std::ranges::sort(matches_, {}, &Match::normal_strength);
  return matches_;
}

}  // namespace skiff::web::css
