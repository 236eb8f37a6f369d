#include "engine/web/css/properties/shorthand_forms.h"

#include "base/strings.h"

namespace skiff::web::css {
namespace {

using Expanded = std::optional<Expansion>;
using Found = std::vector<std::optional<Value>>;

bool is_initial(const Shorthand& shorthand, const Expansion& values, size_t index) {
  const Value& initial = initial_value(shorthand.longhands[index]);
  return values[index] == initial ||
         (initial.kind == Value::Kind::Color && values[index].number == initial.number &&
          values[index].alpha == initial.alpha);
}

// The side whose value a missing one takes.
size_t opposite(size_t side) { return side == 3 ? 1 : 0; }

Expanded expand_sides(const Shorthand& shorthand, TokenStream tokens) {
  Expansion values;
  for (const Property longhand : shorthand.longhands) {
    const bool is_missing = tokens.at_end() && !values.empty();
    const std::optional<Value> value =
        is_missing ? values[opposite(values.size())] : grammar_of(longhand).consume(tokens);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return tokens.at_end() ? Expanded(values) : std::nullopt;
}

std::string serialize_sides(const Shorthand&, const Expansion& values) {
  Expansion needed = values;
  while (needed.size() > 1 && needed.back() == needed[opposite(needed.size() - 1)]) needed.pop_back();
  return Value::list(std::move(needed)).serialize();
}

// An author's name would match any keyword, so it is tried last. A size comes only after a position and `/`.
std::optional<Found> consume_in_any_order(std::span<const Property> longhands, TokenStream tokens) {
  Found found(longhands.size());
  const auto consume = [&](size_t i, bool takes_names) {
    if (found[i] || name_of(longhands[i]).ends_with("-size")) return false;
    if (!takes_names && longhands[i] == Property::transition_property) return false;
    found[i] = grammar_of(longhands[i]).consume(tokens);
    const bool has_size = i + 1 < found.size() && name_of(longhands[i + 1]).ends_with("-size");
    if (found[i] && has_size && tokens.skip_delim('/'))
      return (found[i + 1] = grammar_of(longhands[i + 1]).consume(tokens)).has_value();
    return found[i].has_value();
  };
  do {
    bool has_advanced = false;
    for (size_t attempt = 0; attempt < 2 * found.size() && !has_advanced; ++attempt)
      has_advanced = consume(attempt % found.size(), attempt >= found.size());
    if (!has_advanced) return std::nullopt;
  } while (!tokens.at_end());
  return found;
}

Expanded expand_any_order(const Shorthand& shorthand, TokenStream tokens) {
  const std::optional<Found> found = consume_in_any_order(shorthand.longhands, tokens);
  if (!found) return std::nullopt;
  Expansion values = initial_values(shorthand);
  for (size_t i = 0; i < values.size(); ++i) values[i] = (*found)[i].value_or(values[i]);
  return values;
}

std::string serialize_any_order(const Shorthand& shorthand, const Expansion& values) {
  Expansion given;
  for (size_t i = 0; i < values.size(); ++i)
    if (!is_initial(shorthand, values, i)) given.push_back(values[i]);
  if (!given.empty()) return Value::list(std::move(given)).serialize();
  const auto none = std::ranges::find(values, Value::keyword("none"_atom));
  return (none == values.end() ? values.front() : *none).serialize();
}

Shorthand first_side(const Shorthand& border) {
  const size_t sides = border.longhands.size() / 3;
  return {.longhands = {border.longhands[0], border.longhands[sides], border.longhands[2 * sides]}};
}

Expanded expand_border(const Shorthand& shorthand, TokenStream tokens) {
  return expand_any_order(first_side(shorthand), tokens).transform([&shorthand](const Expansion& side) {
    Expansion values;
    for (const Value& value : side) values.insert(values.end(), shorthand.longhands.size() / 3, value);
    return values;
  });
}

std::string serialize_border(const Shorthand& shorthand, const Expansion& values) {
  const size_t sides = values.size() / 3;
  for (size_t i = 0; i < values.size(); ++i)
    if (values[i] != values[i / sides * sides]) return {};
  return serialize_any_order(first_side(shorthand), {values[0], values[sides], values[2 * sides]});
}

Expanded expand_radius(const Shorthand&, TokenStream tokens) {
  static const Grammar lengths("<lp+>{1,4}");
  const std::optional<Value> across = lengths.consume(tokens);
  const std::optional<Value> down = tokens.skip_delim('/') ? lengths.consume(tokens) : across;
  if (!across || !down || !tokens.at_end()) return std::nullopt;
  const auto corner = [](std::span<const Value> given, size_t index) {
    while (index >= given.size()) index = opposite(index);
    return given[index];
  };
  Expansion values;
  for (size_t i = 0; i < 4; ++i) {
    const Value x = corner(across->words(), i);
    const Value y = corner(down->words(), i);
    values.push_back(x == y ? x : Value::list({x, y}));
  }
  return values;
}

std::string serialize_radius(const Shorthand& shorthand, const Expansion& values) {
  Expansion across;
  Expansion down;
  for (const Value& corner : values) {
    across.push_back(corner.words().front());
    down.push_back(corner.words().back());
  }
  return serialize_sides(shorthand, across) +
         (across == down ? "" : " / " + serialize_sides(shorthand, down));
}

// A `none` that the image took is also the type, unless one is given.
Expanded expand_list_style(const Shorthand& shorthand, TokenStream tokens) {
  const std::optional<Found> found = consume_in_any_order(shorthand.longhands, tokens);
  Expanded values = expand_any_order(shorthand, tokens);
  if (found && values && !(*found)[2] && (*found)[1] == Value::keyword("none"_atom))
    (*values)[2] = (*values)[1];
  return values;
}

Expanded expand_flex(const Shorthand&, TokenStream tokens) {
  static const Grammar grammar("none | <number+>{1,2} || [ content | <size> ]");
  const std::optional<Value> parsed = grammar.parse(tokens);
  if (!parsed) return std::nullopt;
  if (parsed->is("none"_atom))
    return Expansion{Value::numeric(0), Value::numeric(0), Value::keyword("auto"_atom)};
  Expansion values{Value::numeric(1), Value::numeric(1), Value::numeric(0, Unit::Percent)};
  size_t factors = 0;
  for (const Value& word : parsed->words()) {
    const bool is_number =
        word.is(Unit::Number) || (word.name == "calc"_atom && word.items().front().is(Unit::Number));
    values[is_number ? factors++ : 2] = word;
  }
  return values;
}

std::string serialize_all(const Shorthand&, const Expansion& values) {
  return Value::list(values).serialize();
}

Expanded expand_font(const Shorthand& shorthand, TokenStream tokens) {
  static const Grammar system_font("caption | icon | menu | message-box | small-caption | status-bar");
  static const std::array leading{Grammar("italic | oblique <angle>?"), Grammar("small-caps"),
                                  Grammar("bold | bolder | lighter | <number+>"),
                                  Grammar("condensed | expanded | semi-condensed | semi-expanded")};
  Expansion values = initial_values(shorthand);
  if (system_font.parse(tokens)) {
    values.back() = Value::with_text(Value::Kind::String, "Arial");
    return values;
  }
  for (size_t word = 0; word < leading.size(); ++word) {
    tokens.skip_whitespace();
    if (tokens.skip_ident("normal") || (tokens.peek().is(TokenType::Number) && tokens.peek().number == 0))
      continue;
    for (size_t i = 0; i < leading.size(); ++i) values[i] = leading.at(i).consume(tokens).value_or(values[i]);
  }
  const std::optional<Value> size = grammar_of(Property::font_size).consume(tokens);
  const std::optional<Value> height =
      tokens.skip_delim('/') ? grammar_of(Property::line_height).consume(tokens) : values[5];
  const std::optional<Value> family = grammar_of(Property::font_family).parse(tokens);
  if (!size || !height || !family) return std::nullopt;
  std::tie(values[4], values[5], values[6]) = std::tie(*size, *height, *family);
  return values;
}

std::string serialize_font(const Shorthand& shorthand, const Expansion& values) {
  Expansion words;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i != 4 && i != 6 && (is_initial(shorthand, values, i) || values[i].is("normal"_atom))) continue;
    if (i == 5) words.push_back(Value::keyword("/"_atom));
    words.push_back(values[i]);
  }
  return Value::list(std::move(words)).serialize();
}

Expanded expand_layers(const Shorthand& shorthand, TokenStream tokens) {
  const std::vector<Property>& longhands = shorthand.longhands;
  const bool is_background = longhands.back() == Property::background_color;
  std::vector<Expansion> lists(longhands.size());
  do {
    std::optional<Found> found =
        consume_in_any_order(longhands, tokens.take_until(TokenType::Comma).trimmed());
    if (!found || (is_background && found->back() && !tokens.at_end())) return std::nullopt;
    // One box is both the origin and the clip.
    if (is_background && !(*found)[6]) (*found)[6] = (*found)[5];
    for (size_t i = 0; i < lists.size(); ++i)
      lists[i].push_back((*found)[i].value_or(initial_value(longhands[i])));
  } while (tokens.skip(TokenType::Comma));
  if (is_background) lists.back() = {lists.back().back()};
  Expansion values;
  for (Expansion& list : lists) values.push_back(Value::list(std::move(list), Value::Kind::Commas));
  return values;
}

std::string serialize_layer(const Shorthand& shorthand, const Expansion& layer) {
  Expansion words;
  for (size_t i = 0; i < layer.size(); ++i) {
    const std::string& name = name_of(shorthand.longhands[i]);
    // A size needs its position before it, and a delay its duration.
    const bool is_needed = (name.ends_with("-position") && !is_initial(shorthand, layer, i + 1)) ||
                           (name.ends_with("-duration") && !is_initial(shorthand, layer, i + 2));
    if (is_initial(shorthand, layer, i) && !is_needed) continue;
    if (name.ends_with("-size")) words.push_back(Value::keyword("/"_atom));
    words.push_back(layer[i]);
  }
  return words.empty() ? (shorthand.name == "transition" ? "all" : "none")
                       : Value::list(std::move(words)).serialize();
}

std::string serialize_layers(const Shorthand& shorthand, const Expansion& values) {
  const size_t count = values.front().layers().size();
  std::vector<std::string> layers;
  for (size_t at = 0; at < count; ++at) {
    Expansion layer = initial_values(shorthand);
    for (size_t i = 0; i < values.size(); ++i) {
      const bool is_color = shorthand.longhands[i] == Property::background_color;
      if (!is_color || at + 1 == count) layer[i] = values[i].layers()[at % values[i].layers().size()];
    }
    layers.push_back(serialize_layer(shorthand, layer));
  }
  return join(layers, ", ");
}

}  // namespace

Expansion initial_values(const Shorthand& shorthand) {
  Expansion values;
  for (const Property longhand : shorthand.longhands) values.push_back(initial_value(longhand));
  return values;
}

constinit const ShorthandForm sides_form{expand_sides, serialize_sides};
constinit const ShorthandForm any_order_form{expand_any_order, serialize_any_order};
constinit const ShorthandForm border_form{expand_border, serialize_border};
constinit const ShorthandForm radius_form{expand_radius, serialize_radius};
constinit const ShorthandForm list_style_form{expand_list_style, serialize_any_order};
constinit const ShorthandForm flex_form{expand_flex, serialize_all};
constinit const ShorthandForm font_form{expand_font, serialize_font};
constinit const ShorthandForm layers_form{expand_layers, serialize_layers};

}  // namespace skiff::web::css
