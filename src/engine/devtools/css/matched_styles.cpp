#include "engine/devtools/css/matched_styles.h"

#include <ranges>

#include "base/strings.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/style_rules.h"
#include "engine/web/css/properties/shorthand.h"
#include "engine/web/css/style/rule_matching.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"

namespace skiff::devtools {
namespace {

namespace css = web::css;
using css::Match;
using css::PseudoElement;

Json describe_property(std::string_view name, std::string_view value, bool is_important) {
  Json json{{"name", name}, {"value", concat(value, is_important ? " !important" : "")}};
  return is_important ? json.set("important", true) : json;
}

// A CSS.CSSStyle. An author's has its declarations as CSSOM writes them; all then list their longhands.
Json describe_style(const css::DeclarationBlock& block, bool is_authored) {
  Json properties = Json::array();
  Json shorthands = Json::array();
  const std::string text = block.serialize();
  const css::TokenList tokens(text);
  for (const css::BlockItem& item : css::parse_block_contents(tokens.stream())) {
    const auto* declaration = std::get_if<css::Declaration>(&item);
    if (!declaration) continue;
    Json json = describe_property(declaration->name, declaration->value.source(), declaration->important);
    if (const css::Shorthand* shorthand = css::find_shorthand(declaration->name)) {
      shorthands.push(json);
      Json longhands = Json::array();
      for (const css::Property longhand : shorthand->longhands)
        longhands.push(
            describe_property(name_of(longhand), block.value_of(name_of(longhand)), declaration->important));
      json.set("longhandProperties", std::move(longhands));
    }
    const std::string written = concat(declaration->name, ": ", json["value"].string(), ';');
    if (is_authored) properties.push(json.set("implicit", false).set("disabled", false).set("text", written));
  }
  for (const bool important : {false, true})
    for (const css::PropertyDeclaration& longhand : block.declarations())
      if (longhand.important == important)
        properties.push(describe_property(longhand.name(), block.value_of(longhand.name()), important));
  Json style{{"cssProperties", properties}, {"shorthandEntries", shorthands}};
  return is_authored ? style.set("cssText", text) : style;
}

Json describe_selectors(const css::SelectorList& list) {
  Json selectors = Json::array();
  for (const css::Selector& selector : list.selectors) {
    const auto [ids, classes, types] = selector.specificity;
    selectors.push({{"text", css::serialize(css::SelectorList{{selector}})},
                    {"specificity", {{"a", ids}, {"b", classes}, {"c", types}}}});
  }
  return {{"selectors", selectors}, {"text", css::serialize(list)}};
}

// The rules around it, from the inside out.
void add_context(Json& json, const web::CSSRule& rule) {
  for (const char* list : {"media", "supports", "layers", "ruleTypes"}) json.set(list, Json::array());
  const auto add = [&json](const char* list, const char* type, Json entry) {
    json.find(list)->push(std::move(entry));
    json.find("ruleTypes")->push(type);
  };
  for (web::CSSRule* above = rule.parent_rule(); above; above = above->parent_rule()) {
    if (const auto* media = js::downcast<web::CSSMediaRule>(above))
      add("media", "MediaRule", {{"text", media->condition_text()}, {"source", "mediaRule"}});
    else if (const auto* supports = js::downcast<web::CSSSupportsRule>(above))
      add("supports", "SupportsRule",
          {{"text", supports->condition_text()}, {"active", supports->matches()}});
    else if (const auto* layer = js::downcast<web::CSSLayerBlockRule>(above))
      add("layers", "LayerRule", {{"text", layer->name()}});
  }
}

Json describe_rule(const Match& match, const css::SelectorList& selectors, const SheetNamer& id_of) {
  const bool is_authored = match.origin == Match::Origin::Author;
  Json json{{"selectorList", describe_selectors(selectors)},
            {"origin", is_authored ? "regular" : "user-agent"},
            {"style", describe_style(*match.block, is_authored)}};
  if (is_authored) {
    const std::string id = id_of(match.rule->rule->sheet());
    json.set("styleSheetId", id).find("style")->set("styleSheetId", id);
  }
  add_context(json, *match.rule->rule);
  return json;
}

// A rule matches once for each of its selectors that does, and is listed where the strongest stands.
Json describe_matches(std::span<const Match> matches, PseudoElement pseudo, const SheetNamer& id_of) {
  Json list = Json::array();
  for (const Match& match : matches) {
    const auto is_alike = [&](const Match& other) {
      return other.rule && other.block == match.block && other.pseudo == pseudo;
    };
    if (!is_alike(match) || std::ranges::any_of(&match + 1, matches.data() + matches.size(), is_alike))
      continue;
    const css::SelectorList& selectors = *web::enclosing_style_rule(match.rule->rule)->selectors();
    Json matching = Json::array();
    for (size_t i = 0; i < selectors.selectors.size(); ++i)
      if (std::ranges::any_of(matches, [&](const Match& other) {
            return is_alike(other) && other.rule->selector == &selectors.selectors[i];
          }))
        matching.push(i);
    list.push({{"rule", describe_rule(match, selectors, id_of)}, {"matchingSelectors", matching}});
  }
  return list;
}

Json describe_own(std::span<const Match> matches, const SheetNamer& id_of) {
  Json json{{"matchedCSSRules", describe_matches(matches, PseudoElement::None, id_of)}};
  for (const Match& match : matches)
    if (match.is_inline) json.set("inlineStyle", describe_style(*match.block, true));
  return json;
}

Json describe_pseudo_elements(std::span<const Match> matches, const SheetNamer& id_of) {
  Json list = Json::array();
  for (const auto& [name, pseudo] :
       {std::pair("first-line", PseudoElement::FirstLine),
        std::pair("first-letter", PseudoElement::FirstLetter), std::pair("before", PseudoElement::Before),
        std::pair("after", PseudoElement::After), std::pair("marker", PseudoElement::Marker),
        std::pair("selection", PseudoElement::Selection)})
    if (std::ranges::any_of(matches, [&](const Match& match) {
          return match.pseudo == pseudo && match.origin == Match::Origin::Author;
        }))
      list.push({{"pseudoType", name}, {"matches", describe_matches(matches, pseudo, id_of)}});
  return list;
}

}  // namespace

Json matched_styles_of(web::Element& element, const SheetNamer& id_of) {
  css::update_style(element.document());
  std::vector<web::Element*> ancestors;
  for (web::Node* above = web::flat_parent(element); above && above->is_element();
       above = web::flat_parent(*above))
    ancestors.push_back(above->as_element());
  css::RuleMatcher matcher(element.document());
  Json::Array inherited;
  for (web::Element* ancestor : ancestors | std::views::reverse) {
    inherited.push_back(describe_own(matcher.match(*ancestor), id_of));
    matcher.enter(*ancestor);
  }
  std::ranges::reverse(inherited);
  const std::span<const Match> matches = matcher.match(element);
  Json json = describe_own(matches, id_of);
  for (const Match& match : matches)
    if (match.origin == Match::Origin::Markup)
      json.set("attributesStyle", describe_style(*match.block, false));
  return json.set("pseudoElements", describe_pseudo_elements(matches, id_of))
      .set("inherited", std::move(inherited));
}

}  // namespace skiff::devtools
