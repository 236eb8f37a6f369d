#include "engine/web/css/properties/declaration_block.h"

#include "base/strings.h"
#include "engine/web/css/syntax/tokenizer.h"

namespace skiff::web::css {
namespace {

// What a name stands for; at most one is set.
struct Named {
  explicit Named(std::string_view name) {
    if (is_custom_property(name)) {
      custom = Atom(name);
      return;
    }
    const std::string lower = to_ascii_lower(name);
    longhand = find_longhand(standard_name(lower));
    if (!longhand) shorthand = find_shorthand(standard_name(lower));
  }

  std::span<const Property> properties() const {
    static constexpr Property just_custom = Property::Custom;
    if (shorthand) return shorthand->longhands;
    return longhand ? std::span(&*longhand, 1) : std::span(&just_custom, custom.empty() ? 0 : 1);
  }

  Atom custom;
  std::optional<Property> longhand;
  const Shorthand* shorthand = nullptr;
};

enum class Content : uint8_t { Plain, HasVariables, Malformed };

Content scan(TokenStream tokens) {
  Content content = Content::Plain;
  while (!tokens.at_end()) {
    const Token& top = tokens.next();
    if (top.is(TokenType::Semicolon) || top.is_delim('!')) return Content::Malformed;
    // A block's contents follow it in the same array.
    for (const Token& token : std::span(&top, 1 + top.inner_count)) {
      if (token.is(TokenType::BadString) || token.is(TokenType::BadUrl) || token.is(TokenType::StrayCloser))
        return Content::Malformed;
      if (token.is_function("var") &&
          !is_custom_property(TokenStream::contents_of(token).trimmed().peek().value))
        return Content::Malformed;
      if (token.is_function("var") || token.is_function("env")) content = Content::HasVariables;
    }
  }
  return content;
}

std::optional<Value> parse_css_wide(TokenStream tokens) {
  const Token& token = tokens.next();
  if (!token.is(TokenType::Ident) || !tokens.at_end()) return std::nullopt;
  const Value keyword = Value::keyword(Atom::find(to_ascii_lower(token.value)));
  return keyword.is_css_wide() ? std::optional(keyword) : std::nullopt;
}

// https://quirks.spec.whatwg.org/#the-unitless-length-quirk
std::string with_px(TokenStream tokens) {
  std::string text;
  while (!tokens.at_end()) {
    const Token& token = tokens.next();
    text += concat(token.source, token.is(TokenType::Number) ? "px" : "");
  }
  return text;
}

std::optional<Expansion> expand(const Named& named, TokenStream tokens) {
  const size_t count = named.properties().size();
  if (const std::optional<Value> keyword = parse_css_wide(tokens)) return Expansion(count, *keyword);
  const Content content = scan(tokens);
  if (content == Content::Malformed) return std::nullopt;
  if (content == Content::HasVariables || !named.custom.empty()) {
    Value unparsed = Value::with_text(Value::Kind::Unparsed, std::string(tokens.source()));
    if (named.shorthand) unparsed.name = Atom(named.shorthand->name);
    return Expansion(count, unparsed);
  }
  if (named.shorthand) return named.shorthand->expand(*named.shorthand, tokens);
  return grammar_of(named.properties().front()).parse(tokens).transform([](Value value) {
    return Expansion{std::move(value)};
  });
}

std::string serialize_longhand(const Value& value) {
  // Its part of the shorthand is not known until the variables are.
  return value.kind == Value::Kind::Unparsed && !value.name.empty() ? "" : value.serialize();
}

}  // namespace

bool is_known_property(std::string_view name) { return !Named(name).properties().empty(); }

std::vector<PropertyDeclaration> parse_property(std::string_view name, TokenStream value, bool is_quirks) {
  const Named named(name);
  if (named.properties().empty()) return {};
  std::optional<Expansion> values = expand(named, value.trimmed());
  if (!values && is_quirks && name != "font")
    values = expand(named, TokenList(with_px(value.trimmed())).stream());
  std::vector<PropertyDeclaration> parsed;
  for (size_t i = 0; values && i < values->size(); ++i)
    parsed.push_back({named.properties()[i], false, named.custom, std::move((*values)[i])});
  return parsed;
}

std::string serialize_shorthand(const Shorthand& shorthand, const Expansion& values) {
  const auto stands_alone = [](const Value& value) {
    return value.is_css_wide() || value.kind == Value::Kind::Unparsed;
  };
  if (std::ranges::none_of(values, stands_alone)) return shorthand.serialize(shorthand, values);
  const Value& first = values.front();
  const bool is_whole = std::cmp_equal(std::ranges::count(values, first), values.size()) &&
                        (first.is_css_wide() || first.name.view() == shorthand.name);
  return is_whole ? first.serialize() : "";
}

DeclarationBlock DeclarationBlock::parse(std::string_view text, bool is_quirks) {
  DeclarationBlock block;
  const TokenList tokens(text);
  for (const BlockItem& item : parse_block_contents(tokens.stream()))
    if (const auto* declaration = std::get_if<Declaration>(&item)) block.add(*declaration, is_quirks);
  return block;
}

void DeclarationBlock::add(const Declaration& declaration, bool is_quirks) {
  for (PropertyDeclaration& parsed : parse_property(declaration.name, declaration.value, is_quirks)) {
    const PropertyDeclaration* earlier = find(parsed.property, parsed.custom_name);
    if (earlier && earlier->important && !declaration.important) continue;
    if (earlier) declarations_.erase(declarations_.begin() + (earlier - declarations_.data()));
    parsed.important = declaration.important;
    declarations_.push_back(std::move(parsed));
  }
}

bool DeclarationBlock::put(PropertyDeclaration declaration) {
  auto* existing = const_cast<PropertyDeclaration*>(find(declaration.property, declaration.custom_name));
  if (existing && existing->value == declaration.value && existing->important == declaration.important)
    return false;
  existing ? void(*existing = std::move(declaration)) : declarations_.push_back(std::move(declaration));
  return true;
}

bool DeclarationBlock::set(std::string_view name, std::string_view text, bool important, bool is_quirks) {
  bool has_changed = false;
  for (PropertyDeclaration& parsed : parse_property(name, TokenList(text).stream(), is_quirks)) {
    parsed.important = important;
    has_changed = put(std::move(parsed)) || has_changed;
  }
  return has_changed;
}

bool DeclarationBlock::remove(std::string_view name) {
  const Named named(name);
  return std::erase_if(declarations_, [&named](const PropertyDeclaration& each) {
           return each.custom_name == named.custom &&
                  std::ranges::contains(named.properties(), each.property);
         }) > 0;
}

const PropertyDeclaration* DeclarationBlock::find(Property property, Atom custom_name) const {
  for (const PropertyDeclaration& each : declarations_)
    if (each.property == property && each.custom_name == custom_name) return &each;
  return nullptr;
}

// Empty unless every longhand is here, with one priority.
std::vector<const PropertyDeclaration*> DeclarationBlock::find_all(std::string_view name) const {
  const Named named(name);
  std::vector<const PropertyDeclaration*> all;
  for (const Property property : named.properties()) {
    all.push_back(find(property, named.custom));
    if (!all.back() || all.back()->important != all.front()->important) return {};
  }
  return all;
}

std::string DeclarationBlock::value_of(std::string_view name) const {
  Expansion values;
  for (const PropertyDeclaration* declaration : find_all(name)) values.push_back(declaration->value);
  if (values.empty()) return {};
  return values.size() == 1 ? serialize_longhand(values.front())
                            : serialize_shorthand(*Named(name).shorthand, values);
}

bool DeclarationBlock::is_important(std::string_view name) const {
  const std::vector<const PropertyDeclaration*> all = find_all(name);
  return !all.empty() && all.front()->important;
}

// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
std::string DeclarationBlock::serialize() const {
  std::vector<std::string> parts;
  std::vector<Property> covered;
  const auto is_covered = [&covered](Property property) { return std::ranges::contains(covered, property); };
  for (const PropertyDeclaration& declaration : declarations_) {
    if (is_covered(declaration.property)) continue;
    std::string text;
    for (const Shorthand& shorthand : all_shorthands()) {
      if (shorthand.longhands.size() > declarations_.size() ||
          !std::ranges::contains(shorthand.longhands, declaration.property) ||
          std::ranges::any_of(shorthand.longhands, is_covered))
        continue;
      const std::string value = value_of(shorthand.name);
      if (value.empty()) continue;
      text = concat(shorthand.name, ": ", value);
      covered.append_range(shorthand.longhands);
      break;
    }
    if (text.empty()) text = concat(declaration.name(), ": ", serialize_longhand(declaration.value));
    parts.push_back(concat(text, declaration.important ? " !important;" : ";"));
  }
  return join(parts, " ");
}

}  // namespace skiff::web::css
