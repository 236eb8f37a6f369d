#include "engine/web/css/values/color.h"

#include "base/strings.h"
#include "engine/web/css/values/color_names.h"
#include "engine/web/css/values/color_spaces.h"
#include "engine/web/css/values/math.h"

namespace skiff::web::css {
namespace {

using Kind = Value::Kind;

constexpr int max_nesting = 16;

struct ColorFunction {
  std::string_view name;
  // What 100% is worth in each channel; 0 marks the hue.
  Channels full_scale;
};

constexpr auto color_functions = std::to_array<ColorFunction>({{"rgb", {255, 255, 255}},
                                                               {"hsl", {0, 100, 100}},
                                                               {"hwb", {0, 100, 100}},
                                                               {"lab", {100, 125, 125}},
                                                               {"lch", {100, 150, 0}},
                                                               {"oklab", {1, 0.4, 0.4}},
                                                               {"oklch", {1, 0.4, 0}},
                                                               {"color", {1, 1, 1}}});

std::optional<Value> parse_hex(std::string_view digits) {
  const size_t size = digits.size();
  if ((size != 3 && size != 4 && size != 6 && size != 8) || !std::ranges::all_of(digits, is_ascii_hex_digit))
    return std::nullopt;
  const size_t width = size > 4 ? 2 : 1;
  const auto channel = [&](size_t index) {
    if (index * width == size) return 1.0F;
    return static_cast<float>((hex_digit_value(digits[index * width]) * 16) +
                              hex_digit_value(digits[((index + 1) * width) - 1])) /
           255;
  };
  return to_value({channel(0), channel(1), channel(2), channel(3)});
}

std::optional<Value> parse_keyword(const std::string& name) {
  if (name == "currentcolor") return Value::keyword("currentcolor"_atom);
  const std::optional<uint32_t> rgb = name == "transparent" ? 0 : find_color_name(name);
  if (!rgb) return std::nullopt;
  Value value = Value::with_text(Kind::Color, name);
  value.number = *rgb;
  value.alpha = name == "transparent" ? 0 : 1;
  return value;
}

// A number on the channel's own scale, or `none`.
std::optional<Value> parse_channel(TokenStream& tokens, double full_scale) {
  tokens.skip_whitespace();
  const Token& token = tokens.next();
  tokens.skip_whitespace();
  if (token.is_ident("none")) return Value::keyword("none"_atom);
  std::optional<Value> value = parse_numeric(token, Dimension::Number, false);
  if (!value) value = parse_numeric(token, full_scale == 0 ? Dimension::Angle : Dimension::Percent, false);
  if (!value) return std::nullopt;
  const LengthContext context;
  const Value plain = simplify_math(*value, &context);
  return Value::numeric(plain.is(Unit::Percent) ? plain.number * full_scale / 100 : plain.number);
}

std::optional<Value> parse_channels(const ColorFunction& function, TokenStream tokens) {
  std::vector<Value> words;
  tokens.skip_whitespace();
  if (function.name == "color") {
    const std::string space = to_ascii_lower(tokens.peek().value);
    if (!tokens.skip(TokenType::Ident) || !is_predefined_space(space)) return std::nullopt;
    words.push_back(Value::keyword(Atom(space)));
  }
  const bool is_legacy = is_one_of(function.name, {"rgb", "hsl", "hwb"});
  bool uses_commas = false;
  for (size_t i = 0; i < 3; ++i) {
    if (i == 1) uses_commas = is_legacy && function.name != "hwb" && tokens.peek().is(TokenType::Comma);
    if (uses_commas && !tokens.skip(TokenType::Comma)) return std::nullopt;
    const std::optional<Value> channel = parse_channel(tokens, function.full_scale.at(i));
    if (!channel || (uses_commas && channel->kind == Kind::Keyword)) return std::nullopt;
    words.push_back(*channel);
  }
  if (uses_commas ? tokens.skip(TokenType::Comma) : tokens.skip_delim('/')) {
    const std::optional<Value> alpha = parse_channel(tokens, 1);
    if (!alpha) return std::nullopt;
    if (alpha->number < 1)
      words.insert(words.end(), {Value::keyword("/"_atom), Value::numeric(std::max(alpha->number, 0.0))});
  }
  if (!tokens.at_end()) return std::nullopt;
  const Value value = Value::with_items(Kind::Function, {Value::list(std::move(words))}, Atom(function.name));
  return is_legacy ? to_value(resolve_color(value, {})) : value;
}

std::optional<Value> parse_nested(const Token& token, int depth);

// A colour and a share, in either order.
std::optional<Value> parse_ingredient(TokenStream tokens, int depth) {
  std::optional<Value> color;
  std::optional<Value> share;
  for (tokens.skip_whitespace(); !tokens.at_end(); tokens.skip_whitespace()) {
    const Token& token = tokens.next();
    if (!share && (share = parse_numeric(token, Dimension::Percent, false))) continue;
    if (color || !(color = parse_nested(token, depth + 1))) return std::nullopt;
  }
  return color && share ? Value::list({*color, *share}) : color;
}

std::optional<Value> parse_mix(TokenStream tokens, int depth) {
  const std::string method =
      to_ascii_lower(strip_and_collapse_whitespace(tokens.take_until(TokenType::Comma).source()));
  if (!method.starts_with("in ")) return std::nullopt;
  std::vector<Value> arguments{Value::keyword(Atom(method))};
  while (tokens.skip(TokenType::Comma)) {
    const std::optional<Value> ingredient = parse_ingredient(tokens.take_until(TokenType::Comma), depth);
    if (!ingredient) return std::nullopt;
    arguments.push_back(*ingredient);
  }
  if (arguments.size() != 3) return std::nullopt;
  return Value::with_items(Kind::Function, std::move(arguments), "color-mix"_atom);
}

std::optional<Value> parse_nested(const Token& token, int depth) {
  if (token.is(TokenType::Hash)) return parse_hex(token.value);
  if (token.is(TokenType::Ident)) return parse_keyword(to_ascii_lower(token.value));
  if (!token.is(TokenType::Function) || depth > max_nesting) return std::nullopt;

  std::string name = to_ascii_lower(token.value);
  TokenStream tokens = TokenStream::contents_of(token);
  if (name == "color-mix") return parse_mix(tokens, depth);
  if (name == "light-dark") {
    const std::optional<Value> light = parse_ingredient(tokens.take_until(TokenType::Comma), depth);
    const std::optional<Value> dark =
        tokens.skip(TokenType::Comma) ? parse_ingredient(tokens, depth) : std::nullopt;
    if (!light || !dark) return std::nullopt;
    return Value::with_items(Kind::Function, {*light, *dark}, Atom(name));
  }
  if (name == "rgba" || name == "hsla") name.pop_back();
  const auto* function = std::ranges::find(color_functions, name, &ColorFunction::name);
  return function == color_functions.end() ? std::nullopt : parse_channels(*function, tokens);
}

// Mixes in sRGB whatever the method says, which is exact for the usual mix with `transparent`.
Color mix(const Value& first, const Value& second, const Color& current_color) {
  const auto share_of = [](const Value& ingredient) {
    return ingredient.words().size() == 2 ? std::optional(evaluate_math(ingredient.words()[1], 1))
                                          : std::nullopt;
  };
  const double first_share = share_of(first).value_or(1 - share_of(second).value_or(0.5));
  const double second_share = share_of(second).value_or(1 - first_share);
  const Color a = resolve_color(first.words()[0], current_color);
  const Color b = resolve_color(second.words()[0], current_color);
  const double weight = (a.alpha * first_share) + (b.alpha * second_share);
  if (weight <= 0) return {.alpha = 0};
  const auto blend = [&](float x, float y) {
    return static_cast<float>(((x * a.alpha * first_share) + (y * b.alpha * second_share)) / weight);
  };
  return {blend(a.red, b.red), blend(a.green, b.green), blend(a.blue, b.blue),
          static_cast<float>(weight / std::max(first_share + second_share, 1.0))};
}

}  // namespace

std::optional<Value> parse_color(const Token& token) { return parse_nested(token, 0); }

Color resolve_color(const Value& value, const Color& current_color) {
  if (value.kind == Kind::Color) {
    const auto channel = [&value](unsigned shift) {
      return static_cast<float>((static_cast<uint32_t>(value.number) >> shift) & 0xFFU) / 255;
    };
    return {channel(16), channel(8), channel(0), value.alpha};
  }
  if (value.kind != Kind::Function) return current_color;
  if (value.name == "color-mix"_atom) return mix(value.items()[1], value.items()[2], current_color);
  if (value.name == "light-dark"_atom) return resolve_color(value.items()[0].words()[0], current_color);

  const std::span<const Value> all = value.items()[0].words();
  const bool names_space = value.name == "color"_atom;
  const std::span<const Value> words = all.subspan(names_space ? 1 : 0);
  const Channels rgb =
      to_srgb(names_space ? all[0].name : value.name, {words[0].number, words[1].number, words[2].number});
  const auto in_gamut = [](double channel) {
    return static_cast<float>(std::isnan(channel) ? 0 : std::clamp(channel, 0.0, 1.0));
  };
  return {in_gamut(rgb[0]), in_gamut(rgb[1]), in_gamut(rgb[2]),
          words.size() > 3 ? in_gamut(words.back().number) : 1};
}

Value to_value(const Color& color) {
  const auto byte = [](float channel) { return std::round(channel * 255.0); };
  return {.kind = Kind::Color,
          .alpha = color.alpha,
          .number = (byte(color.red) * 65536) + (byte(color.green) * 256) + byte(color.blue)};
}

}  // namespace skiff::web::css
