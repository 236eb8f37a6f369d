#include "engine/web/css/style/rule_set.h"

#include "base/strings.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/cssom/style_rules.h"

namespace skiff::web::css {
namespace {

using Kind = SimpleSelector::Kind;

constexpr size_t max_layers = 4096;

// 0 if the part names nothing.
uint32_t hash_of(const SimpleSelector& part) {
  if (part.kind == Kind::Id) return hash_name(NameKind::Id, part.value);
  if (part.kind == Kind::Class) return hash_name(NameKind::Class, part.value);
  if (part.kind == Kind::Attribute) return hash_name(NameKind::Attribute, part.name);
  return part.kind == Kind::Type && !part.name.empty() ? hash_name(NameKind::Tag, part.name) : 0;
}

// The rarest kind of name that the compound requires, looking into `&`, :is() and :where() of one selector.
const SimpleSelector* key_of(const CompoundSelector& compound) {
  const auto rarity = [](Kind kind) {
    return kind == Kind::Id ? 3 : (kind == Kind::Class ? 2 : (kind == Kind::Type ? 1 : 0));
  };
  const SimpleSelector* best = nullptr;
  for (const SimpleSelector& part : compound.parts) {
    const bool stands_for_another = part.kind == Kind::Nesting || part.pseudo_class == PseudoClass::Is ||
                                    part.pseudo_class == PseudoClass::Where;
    const bool has_one = stands_for_another && part.selectors && part.selectors->selectors.size() == 1;
    const SimpleSelector* candidate =
        has_one ? key_of(part.selectors->selectors.front().compounds.back()) : &part;
    if (candidate && hash_of(*candidate) != 0 && (!best || rarity(candidate->kind) > rarity(best->kind)))
      best = candidate;
  }
  return best;
}

bool may_match_host(const CompoundSelector& compound) {
  return std::ranges::any_of(compound.parts, [](const SimpleSelector& part) {
    if (part.pseudo_class == PseudoClass::Host || part.pseudo_class == PseudoClass::HostContext) return true;
    return part.selectors && std::ranges::any_of(part.selectors->selectors, [](const Selector& inner) {
             return may_match_host(inner.compounds.back());
           });
  });
}

std::array<uint32_t, 4> ancestor_hashes(const Selector& selector, size_t subject) {
  std::array<uint32_t, 4> hashes{};
  size_t count = 0;
  for (size_t i = subject; i > 0; --i) {
    const Combinator combinator = selector.compounds[i].combinator;
    if (combinator != Combinator::Descendant && combinator != Combinator::Child) continue;
    for (const SimpleSelector& part : selector.compounds[i - 1].parts)
      if (part.kind != Kind::Attribute && hash_of(part) != 0 && count < hashes.size())
        hashes.at(count++) = hash_of(part);
  }
  return hashes;
}

}  // namespace

uint32_t hash_name(NameKind kind, std::string_view name) {
  uint32_t hash = 2166136261U + std::to_underlying(kind);
  for (const char c : name) hash = (hash ^ (static_cast<unsigned char>(c) | 0x20U)) * 16777619U;
  return hash == 0 ? 1 : hash;
}

RuleSet::RuleSet(std::span<CSSStyleSheet* const> sheets, ViewportSize viewport) : viewport_(viewport) {
  for (CSSStyleSheet* sheet : sheets) add_sheet(*sheet, 0);
  layer_ranks_.resize(layers_.size());
  uint16_t next_rank = 0;
  rank_layers(0, next_rank);
}

std::span<const IndexedRule> RuleSet::find(uint32_t name_hash) const {
  const auto found = by_name_.find(name_hash);
  return found == by_name_.end() ? std::span<const IndexedRule>() : found->second;
}

void RuleSet::add_sheet(CSSStyleSheet& sheet, uint16_t layer) {
  if (!sheet.disabled() && sheet.media().matches(viewport_)) add_rules(&sheet.rule_list(), layer);
}

void RuleSet::add_rules(const CSSRuleList* list, uint16_t layer) {
  for (uint32_t i = 0; list && i < list->length(); ++i) add_rule(*list->item(i), layer);
}

void RuleSet::add_rule(CSSRule& rule, uint16_t layer) {
  if (rule.kind() == CSSRule::Type::Style) {
    auto& style = static_cast<CSSStyleRule&>(rule);
    for (const Selector& selector : style.selectors()->selectors)
      add_selector(selector, rule, style.declarations, layer);
    add_rules(style.existing_rules(), layer);
  } else if (auto* nested = js::downcast<CSSNestedDeclarations>(&rule)) {
    for (const Selector& selector : enclosing_style_rule(nested)->selectors()->selectors)
      add_selector(selector, rule, nested->declarations, layer);
  } else if (const auto* media = js::downcast<CSSMediaRule>(&rule)) {
    if (media->media().matches(viewport_)) add_rules(media->existing_rules(), layer);
  } else if (const auto* supports = js::downcast<CSSSupportsRule>(&rule)) {
    if (supports->matches()) add_rules(supports->existing_rules(), layer);
  } else if (const auto* block = js::downcast<CSSLayerBlockRule>(&rule)) {
    add_rules(block->existing_rules(), layer_in(layer, block->name()));
  } else if (const auto* statement = js::downcast<CSSLayerStatementRule>(&rule)) {
    for (const std::string& name : statement->names()) layer_in(layer, name);
  } else if (const auto* import = js::downcast<CSSImportRule>(&rule)) {
    const std::optional<std::string>& name = import->layer_name();
    if (import->style_sheet() && import->media().matches(viewport_))
      add_sheet(*import->style_sheet(), name ? layer_in(layer, *name) : layer);
  } else if (auto* frames = js::downcast<CSSKeyframesRule>(&rule)) {
    keyframes[frames->name()] = frames;
  } else if (auto* face = js::downcast<CSSFontFaceRule>(&rule)) {
    font_faces.push_back(face);
  } else if (const auto* property = js::downcast<CSSPropertyRule>(&rule)) {
    registered_properties[property->name()] = property;
  }
}

void RuleSet::add_selector(const Selector& selector, CSSRule& rule, RuleDeclarations& declarations,
                           uint16_t layer) {
  IndexedRule indexed{
      &selector,          &rule, &declarations, {}, static_cast<uint32_t>(selectors.size()), layer,
      PseudoElement::None};
  std::vector<IndexedRule>* elsewhere = nullptr;
  size_t subject = selector.compounds.size() - 1;
  for (; selector.compounds[subject].combinator == Combinator::Pseudo; --subject) {
    const PseudoElement pseudo = selector.compounds[subject].parts.front().pseudo_element;
    if (pseudo == PseudoElement::Other) return;
    if (pseudo == PseudoElement::Slotted || pseudo == PseudoElement::Part)
      elsewhere = pseudo == PseudoElement::Part ? &for_parts : &for_slotted;
    else
      indexed.pseudo = pseudo;
  }
  selectors.push_back(&selector);
  if (elsewhere) return elsewhere->push_back(indexed);
  if (may_match_host(selector.compounds[subject])) for_host.push_back(indexed);

  indexed.ancestor_hashes = ancestor_hashes(selector, subject);
  const SimpleSelector* key = key_of(selector.compounds[subject]);
  has_attribute_keys = has_attribute_keys || (key && key->kind == Kind::Attribute);
  (key ? by_name_[hash_of(*key)] : universal).push_back(indexed);
}

// A layer with no name is a new one each time.
uint16_t RuleSet::layer_in(uint16_t parent, std::string_view dotted_name) {
  for (const std::string_view name : split(dotted_name, '.')) {
    const std::vector<uint16_t>& known = layers_[parent].children;
    const auto found = std::ranges::find_if(
        known, [&](uint16_t child) { return !name.empty() && layers_[child].name == name; });
    if (found != known.end()) {
      parent = *found;
    } else if (layers_.size() < max_layers) {
      layers_[parent].children.push_back(layers_.size());
      parent = layers_.size();
      layers_.push_back({std::string(name)});
    }
  }
  return parent;
}

void RuleSet::rank_layers(uint16_t layer, uint16_t& next_rank) {
  for (const uint16_t child : layers_[layer].children) rank_layers(child, next_rank);
  layer_ranks_[layer] = next_rank++;
}

}  // namespace skiff::web::css
