#include "engine/web/css/selectors/selector_parser.h"

#include <algorithm>

#include "base/strings.h"
#include "engine/web/css/syntax/tokenizer.h"

// https://drafts.csswg.org/selectors/#grammar
namespace skiff::web::css {
namespace {

using Kind = SimpleSelector::Kind;

// Parsing recurses into arguments, and matching into compounds too.
constexpr uint32_t max_nesting = 32;
constexpr uint32_t max_depth = 512;

// https://html.spec.whatwg.org/#case-sensitivity-of-selectors
bool has_caseless_values(std::string_view attribute) {
  return has_token(
      "accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare "
      "defer dir direction disabled enctype face frame hreflang http-equiv lang language link media method "
      "multiple nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target "
      "text type valign valuetype vlink",
      attribute);
}

Combinator consume_combinator(TokenStream& tokens) {
  Combinator combinator = tokens.skip_whitespace() ? Combinator::Descendant : Combinator::None;
  if (tokens.skip_delim('>'))
    combinator = Combinator::Child;
  else if (tokens.skip_delim('+'))
    combinator = Combinator::NextSibling;
  else if (tokens.skip_delim('~'))
    combinator = Combinator::LaterSibling;
  tokens.skip_whitespace();
  return combinator;
}

std::optional<AttributeTest> consume_attribute_test(TokenStream& tokens) {
  if (tokens.skip_delim('=')) return AttributeTest::Equals;
  const Token& first = tokens.next();
  const size_t which =
      first.is(TokenType::Delim) ? std::string_view("~|^$*").find(first.value) : std::string::npos;
  if (which == std::string::npos || !tokens.skip_delim('=')) return std::nullopt;
  return static_cast<AttributeTest>(static_cast<size_t>(AttributeTest::Includes) + which);
}

bool parse_words(TokenStream tokens, SimpleSelector& part) {
  const bool is_languages = part.argument == PseudoArgument::Languages;
  while (true) {
    const Token& word = tokens.next();
    if (!word.is(TokenType::Ident) && !(is_languages && word.is(TokenType::String))) return false;
    part.words.emplace_back(word.value);
    tokens.skip_whitespace();
    if (tokens.at_end()) return true;
    if (part.argument == PseudoArgument::Identifier || (is_languages && !tokens.skip(TokenType::Comma)))
      return false;
    tokens.skip_whitespace();
  }
}

// Whether `part` may follow the pseudo-element that starts its compound.
bool may_follow(PseudoElement pseudo, const SimpleSelector& part) {
  using enum PseudoElement;
  const bool is_like_element = pseudo == Part || pseudo == DetailsContent || pseudo == FileSelectorButton;
  if (part.kind == Kind::PseudoClass)
    return (is_like_element || pseudo == Other) && part.pseudo_class != PseudoClass::Has;
  if (part.kind != Kind::PseudoElement || part.pseudo_element == Part || part.pseudo_element == Slotted)
    return false;
  return is_like_element || pseudo == Slotted ||
         ((pseudo == Before || pseudo == After) && part.pseudo_element == Marker);
}

uint32_t depth_of(const Selector& selector) {
  uint32_t deepest = 0;
  for (const CompoundSelector& compound : selector.compounds)
    for (const SimpleSelector& part : compound.parts)
      if (part.selectors) deepest = std::max(deepest, part.selectors->depth);
  return deepest + static_cast<uint32_t>(selector.compounds.size());
}

class SelectorParser {
 public:
  explicit SelectorParser(const SelectorOptions& options) : options_(options) {}

  std::shared_ptr<const SelectorList> parse_list(TokenStream tokens, PseudoArgument form) {
    auto list = std::make_shared<SelectorList>();
    do {
      if (auto selector = parse_selector(tokens.take_until(TokenType::Comma).trimmed(), form)) {
        list->depth = std::max(list->depth, depth_of(*selector));
        list->selectors.push_back(std::move(*selector));
      } else if (form != PseudoArgument::ForgivingList) {
        return nullptr;
      }
    } while (tokens.skip(TokenType::Comma));
    if (form == PseudoArgument::Compound &&
        (list->selectors.size() > 1 || list->selectors[0].compounds.size() > 1))
      return nullptr;
    return list->depth <= max_depth ? list : nullptr;
  }

 private:
  std::optional<Selector> parse_selector(TokenStream tokens, PseudoArgument form) {
    const bool is_nested_rule = nesting_ == 0 && options_.parent;
    if (nesting_ == 0) saw_ampersand_ = false;
    Selector selector;
    do {
      const Combinator combinator = consume_combinator(tokens);
      if (!selector.compounds.empty() && (combinator == Combinator::None || selector.has_pseudo_element()))
        return std::nullopt;
      if (!consume_compound(tokens, combinator, selector)) return std::nullopt;
    } while (!tokens.at_end());

    const bool starts_with_combinator = selector.compounds[0].combinator != Combinator::None;
    if (form == PseudoArgument::RelativeList)
      anchor(selector, {.kind = Kind::Anchor});
    else if (is_nested_rule && (starts_with_combinator || !saw_ampersand_))
      anchor(selector, {.kind = Kind::Nesting, .selectors = options_.parent});
    else if (starts_with_combinator)
      return std::nullopt;
    selector.specificity = specificity_of(selector.compounds);
    return selector;
  }

  static void anchor(Selector& selector, SimpleSelector start) {
    Combinator& first = selector.compounds[0].combinator;
    if (first == Combinator::None) first = Combinator::Descendant;
    selector.compounds.insert(selector.compounds.begin(), {.parts = {std::move(start)}});
  }

  // Adds one compound, and one more for each pseudo-element in it.
  bool consume_compound(TokenStream& tokens, Combinator combinator, Selector& selector) {
    selector.compounds.push_back({.combinator = combinator});
    SimpleSelector type;
    const bool has_type = consume_name(tokens, type);
    if (!has_type && nesting_ == 0) type.ns = namespace_for(Atom());
    if (has_type || type.ns) selector.compounds.back().parts.push_back(std::move(type));
    bool has_parts = has_type;
    for (; starts_part(tokens.peek()); has_parts = true) {
      SimpleSelector part;
      if (!consume_part(tokens, part)) return false;
      if (selector.has_pseudo_element() &&
          !may_follow(selector.compounds.back().parts[0].pseudo_element, part))
        return false;
      if (part.kind == Kind::PseudoElement) selector.compounds.push_back({.combinator = Combinator::Pseudo});
      selector.compounds.back().parts.push_back(std::move(part));
    }
    return has_parts;
  }

  std::optional<Atom> namespace_for(Atom prefix) const {
    if (!options_.namespaces) return std::nullopt;
    const auto found = options_.namespaces->find(prefix);
    return found == options_.namespaces->end() ? std::nullopt : std::optional(found->second);
  }

  // A type's or an attribute's name, with any namespace prefix. On failure nothing is consumed.
  bool consume_name(TokenStream& tokens, SimpleSelector& part) const {
    const bool is_type = part.kind == Kind::Type;
    const auto is_name = [](const Token& token) { return token.is(TokenType::Ident) || token.is_delim('*'); };
    const std::optional<Atom> unprefixed = is_type ? namespace_for(Atom()) : Atom();
    std::optional<Atom> ns = unprefixed;
    TokenStream rest = tokens;
    const Token* prefix = is_name(rest.peek()) ? &rest.next() : nullptr;
    if (rest.skip_delim('|') && is_name(rest.peek())) {
      const Atom text = prefix ? Atom(prefix->value) : Atom();
      ns = prefix ? namespace_for(text) : Atom();
      if (!ns && !prefix->is_delim('*')) return false;
      if (ns != unprefixed) part.prefix = text;
    } else {
      rest = tokens;
    }
    const Token& name = rest.next();
    if (name.is(TokenType::Ident)) {
      part.name = Atom(name.value);
      part.lower_name = Atom(to_ascii_lower(name.value));
    } else if (!is_type || !name.is_delim('*')) {
      return false;
    }
    part.ns = ns;
    tokens = rest;
    return true;
  }

  static bool starts_part(const Token& token) {
    return token.is(TokenType::Hash) || token.is(TokenType::Brackets) || token.is(TokenType::Colon) ||
           token.is_delim('.') || token.is_delim('&');
  }

  bool consume_part(TokenStream& tokens, SimpleSelector& part) {
    const Token& first = tokens.next();
    if (first.is(TokenType::Colon)) return consume_pseudo(tokens, part);
    if (first.is(TokenType::Brackets))
      return parse_attribute(TokenStream::contents_of(first).trimmed(), part);
    if (first.is_delim('&')) {
      part = {.kind = Kind::Nesting, .selectors = options_.parent};
      saw_ampersand_ = true;
      return true;
    }
    const bool is_id = first.is(TokenType::Hash);
    const Token& name = is_id ? first : tokens.next();
    part = {.kind = is_id ? Kind::Id : Kind::Class, .value = std::string(name.value)};
    return is_id ? name.is_identifier : name.is(TokenType::Ident);
  }

  bool parse_attribute(TokenStream tokens, SimpleSelector& part) const {
    part.kind = Kind::Attribute;
    if (!consume_name(tokens, part)) return false;
    tokens.skip_whitespace();
    if (tokens.at_end()) return true;
    const auto test = consume_attribute_test(tokens);
    tokens.skip_whitespace();
    const Token& value = tokens.next();
    if (!test || (!value.is(TokenType::Ident) && !value.is(TokenType::String))) return false;
    part.test = *test;
    part.value = value.value;
    tokens.skip_whitespace();
    if (tokens.skip_ident("i"))
      part.value_case = ValueCase::Ignored;
    else if (tokens.skip_ident("s"))
      part.value_case = ValueCase::Sensitive;
    else if (!part.prefix && has_caseless_values(part.lower_name))
      part.value_case = ValueCase::IgnoredInHtml;
    return tokens.at_end();
  }

  bool consume_pseudo(TokenStream& tokens, SimpleSelector& part) {
    const bool has_two_colons = tokens.skip(TokenType::Colon);
    const Token& token = tokens.next();
    const bool is_function = token.is(TokenType::Function);
    if (!is_function && !token.is(TokenType::Ident)) return false;
    const std::string name = to_ascii_lower(token.value);
    if (has_two_colons || is_one_of(name, {"before", "after", "first-line", "first-letter"})) {
      const auto* syntax = find_pseudo_element(name, is_function);
      if (!syntax || nesting_ > 0) return false;
      part = {.kind = Kind::PseudoElement, .pseudo_element = syntax->kind, .argument = syntax->argument};
    } else {
      const auto* syntax = find_pseudo_class(name, is_function);
      if (!syntax) return false;
      part = {.kind = Kind::PseudoClass, .pseudo_class = syntax->kind, .argument = syntax->argument};
    }
    part.name = Atom(name);
    return !is_function || parse_argument(TokenStream::contents_of(token).trimmed(), part);
  }

  bool parse_argument(TokenStream tokens, SimpleSelector& part) {
    switch (part.argument) {
      case PseudoArgument::Identifier:
      case PseudoArgument::Identifiers:
      case PseudoArgument::Languages: return parse_words(tokens, part);
      case PseudoArgument::Anything: part.value = tokens.source(); return !tokens.at_end();
      case PseudoArgument::Nth:
      case PseudoArgument::NthOf: {
        const auto nth = AnPlusB::consume(tokens);
        if (!nth) return false;
        part.nth = *nth;
        if (tokens.at_end()) return true;
        return part.argument == PseudoArgument::NthOf && tokens.skip_ident("of") &&
               parse_inner_list(tokens, part);
      }
      default: return parse_inner_list(tokens, part);
    }
  }

  bool parse_inner_list(TokenStream tokens, SimpleSelector& part) {
    const bool is_has = part.argument == PseudoArgument::RelativeList;
    if (nesting_ == max_nesting || (is_has && in_has_)) return false;
    const bool was_in_has = std::exchange(in_has_, in_has_ || is_has);
    ++nesting_;
    part.selectors = parse_list(tokens, part.argument);
    --nesting_;
    in_has_ = was_in_has;
    return part.selectors != nullptr;
  }

  const SelectorOptions& options_;
  uint32_t nesting_ = 0;
  bool in_has_ = false;
  bool saw_ampersand_ = false;
};

}  // namespace

std::shared_ptr<const SelectorList> parse_selector_list(TokenStream tokens, const SelectorOptions& options) {
  return SelectorParser(options).parse_list(tokens, PseudoArgument::List);
}

std::shared_ptr<const SelectorList> parse_selector_list(std::string_view text,
                                                        const SelectorOptions& options) {
  return parse_selector_list(TokenList(text).stream(), options);
}

}  // namespace skiff::web::css
