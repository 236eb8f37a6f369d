#include "engine/web/css/cssom/conditions.h"

#include "base/strings.h"
#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/css/selectors/selector_parser.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/css/values/math.h"
#include "engine/web/html/device.h"

namespace skiff::web::css {
namespace {

constexpr int max_nesting = 32;

// Ordered so that `and` is the minimum and `or` the maximum.
enum class Truth : uint8_t { False, Unknown, True };
using Answer = std::optional<Truth>;
using Test = std::function<Truth(const Token&)>;

Truth to_truth(bool value) { return value ? Truth::True : Truth::False; }
Truth negate(Truth truth) { return static_cast<Truth>(2 - std::to_underlying(truth)); }

Answer evaluate_condition(TokenStream tokens, const Test& test, int depth = 0);

Answer evaluate_operand(TokenStream& tokens, const Test& test, int depth) {
  tokens.skip_whitespace();
  const Token& token = tokens.next();
  tokens.skip_whitespace();
  if (depth > max_nesting || (!token.is(TokenType::Parentheses) && !token.is(TokenType::Function)))
    return std::nullopt;
  const Answer nested = token.is(TokenType::Parentheses)
                            ? evaluate_condition(TokenStream::contents_of(token), test, depth + 1)
                            : std::nullopt;
  return nested ? *nested : test(token);
}

Answer evaluate_condition(TokenStream tokens, const Test& test, int depth) {
  tokens = tokens.trimmed();
  const bool is_negated = tokens.skip_ident("not");
  Answer answer = evaluate_operand(tokens, test, depth);
  const bool is_or = tokens.peek().is_ident("or");
  while (answer && !is_negated && tokens.skip_ident(is_or ? "or" : "and")) {
    const Answer next = evaluate_operand(tokens, test, depth);
    answer = next ? Answer(is_or ? std::max(*answer, *next) : std::min(*answer, *next)) : std::nullopt;
  }
  if (!tokens.at_end()) return std::nullopt;
  return is_negated ? answer.transform(negate) : answer;
}

// Unless a client says otherwise: a desktop screen with a mouse, and a user who has set no preference.
std::string_view keyword_feature(std::string_view name, ViewportSize viewport) {
  static constexpr auto fixed = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"hover", "hover"},
       {"any-hover", "hover"},
       {"pointer", "fine"},
       {"any-pointer", "fine"},
       {"prefers-color-scheme", "light"},
       {"prefers-reduced-motion", "no-preference"},
       {"prefers-contrast", "no-preference"},
       {"prefers-reduced-transparency", "no-preference"},
       {"forced-colors", "none"},
       {"display-mode", "browser"},
       {"color-gamut", "srgb"},
       {"dynamic-range", "standard"},
       {"scripting", "enabled"},
       {"update", "fast"}});
  const Device& device = or_default(viewport.device);
  if (const auto emulated = device.media_features.find(name); emulated != device.media_features.end())
    return emulated->second;
  if (device.touch_points > 0 && is_one_of(name, {"hover", "any-hover"})) return "none";
  if (device.touch_points > 0 && is_one_of(name, {"pointer", "any-pointer"})) return "coarse";
  if (!device.runs_scripts && name == "scripting") return "none";
  if (name == "orientation") return viewport.height >= viewport.width ? "portrait" : "landscape";
  const auto* found = std::ranges::find(fixed, name, [](const auto& entry) { return entry.first; });
  return found == fixed.end() ? "" : found->second;
}

std::optional<Value> numeric_feature(std::string_view name, ViewportSize viewport) {
  const Device& device = or_default(viewport.device);
  if (name.starts_with("device-") && name != "device-pixel-ratio")
    return numeric_feature(name.substr(name.find('-') + 1), {static_cast<float>(device.screen_width),
                                                             static_cast<float>(device.screen_height)});
  if (name == "width" || name == "height")
    return Value::px(name == "width" ? viewport.width : viewport.height);
  if (name == "aspect-ratio") return Value::numeric(static_cast<double>(viewport.width) / viewport.height);
  if (name == "resolution") return Value::numeric(device.pixel_ratio, Unit::Dppx);
  if (name == "device-pixel-ratio") return Value::numeric(device.pixel_ratio);
  if (name == "color") return Value::numeric(8);
  return is_one_of(name, {"monochrome", "color-index", "grid"}) ? std::optional(Value::numeric(0))
                                                                : std::nullopt;
}

std::optional<double> read_bound(TokenStream tokens, Unit unit, ViewportSize viewport) {
  tokens = tokens.trimmed();
  const Token& first = tokens.next();
  const std::optional<Value> value = first.is(TokenType::Number) && first.number == 0
                                         ? Value::numeric(0)
                                         : parse_numeric(first, dimension_of(unit), false);
  if (!value) return std::nullopt;
  const LengthContext context{.viewport_width = viewport.width, .viewport_height = viewport.height};
  const double number = simplify_math(*value, &context).number;
  tokens.skip_whitespace();
  if (unit == Unit::Number && tokens.skip_delim('/'))
    return read_bound(tokens, unit, viewport).transform([number](double divisor) {
      return number / divisor;
    });
  return tokens.at_end() ? std::optional(number) : std::nullopt;
}

bool compare(double left, std::string_view relation, double right) {
  if (std::abs(left - right) < 1e-6) return relation.ends_with('=');
  return relation.starts_with(left < right ? '<' : '>');
}

// `name`, or `name: value`.
Truth test_plain_feature(std::string name, std::optional<TokenStream> value, ViewportSize viewport) {
  if (const std::string_view actual = keyword_feature(name, viewport); !actual.empty())
    return to_truth(value ? value->trimmed().peek().is_ident(actual)
                          : !is_one_of(actual, {"none", "no-preference"}));
  if (name.starts_with("-webkit-")) name.erase(0, name.find('-', 1) + 1);
  const std::string_view relation = name.starts_with("min-") ? ">=" : (name.starts_with("max-") ? "<=" : "=");
  const std::optional<Value> actual = numeric_feature(relation == "=" ? name : name.substr(4), viewport);
  if (actual && !value && relation == "=") return to_truth(actual->number != 0);
  const std::optional<double> bound =
      actual && value ? read_bound(*value, actual->unit, viewport) : std::nullopt;
  return bound ? to_truth(compare(actual->number, relation, *bound)) : Truth::Unknown;
}

// `width >= 40em`, or `40em < width < 60em`.
Truth test_range(TokenStream tokens, ViewportSize viewport) {
  std::vector<TokenStream> operands;
  std::vector<std::string> relations;
  TokenStream start = tokens;
  while (!tokens.at_end()) {
    const TokenStream before = tokens;
    const Token& token = tokens.next();
    if (!token.is_delim('<') && !token.is_delim('>') && !token.is_delim('=')) continue;
    operands.push_back(start.up_to(before).trimmed());
    relations.push_back(concat(token.value, !token.is_delim('=') && tokens.skip_delim('=') ? "=" : ""));
    start = tokens;
  }
  operands.push_back(start.trimmed());
  const size_t named = operands.size() > 1 && !operands[0].peek().is(TokenType::Ident) ? 1 : 0;
  const std::optional<Value> actual = numeric_feature(to_ascii_lower(operands[named].source()), viewport);
  if (!actual || relations.empty() || relations.size() > named + 1) return Truth::Unknown;
  std::vector<double> numbers;
  for (size_t i = 0; i < operands.size(); ++i) {
    const std::optional<double> number =
        i == named ? actual->number : read_bound(operands[i], actual->unit, viewport);
    if (!number) return Truth::Unknown;
    numbers.push_back(*number);
  }
  return to_truth(compare(numbers[0], relations[0], numbers[1]) &&
                  (relations.size() == 1 || compare(numbers[1], relations[1], numbers[2])));
}

Truth test_media_feature(const Token& token, ViewportSize viewport) {
  if (!token.is(TokenType::Parentheses)) return Truth::Unknown;
  TokenStream tokens = TokenStream::contents_of(token).trimmed();
  const Token& name = tokens.next();
  tokens.skip_whitespace();
  if (name.is(TokenType::Ident) && tokens.at_end())
    return test_plain_feature(to_ascii_lower(name.value), std::nullopt, viewport);
  if (name.is(TokenType::Ident) && tokens.skip(TokenType::Colon))
    return test_plain_feature(to_ascii_lower(name.value), tokens, viewport);
  return test_range(TokenStream::contents_of(token), viewport);
}

Answer evaluate_media_query(TokenStream tokens, ViewportSize viewport) {
  const Test test = [viewport](const Token& token) { return test_media_feature(token, viewport); };
  if (const Answer condition = evaluate_condition(tokens, test)) return condition;
  tokens = tokens.trimmed();
  const bool is_negated = tokens.skip_ident("not");
  if (!is_negated) tokens.skip_ident("only");
  tokens.skip_whitespace();
  const std::string type = to_ascii_lower(tokens.peek().value);
  if (!tokens.skip(TokenType::Ident) || is_one_of(type, {"not", "only", "and", "or", "layer"}))
    return std::nullopt;
  tokens.skip_whitespace();
  const Answer rest = tokens.at_end()
                          ? Truth::True
                          : (tokens.skip_ident("and") ? evaluate_condition(tokens, test) : std::nullopt);
  if (!rest) return std::nullopt;
  const std::string& medium = or_default(viewport.device).media_type;
  const Truth truth =
      std::min(to_truth(type == "all" || type == (medium.empty() ? "screen" : medium)), *rest);
  return is_negated ? negate(truth) : truth;
}

std::string spell_query(TokenStream tokens) {
  std::string text = strip_and_collapse_whitespace(replace_all(to_ascii_lower(tokens.source()), ":", ": "));
  for (const auto [from, to] : {std::pair(" :", ":"), std::pair("( ", "("), std::pair(" )", ")")})
    text = replace_all(text, from, to);
  constexpr std::string_view implied = "all and ";
  return text.starts_with(implied) ? text.substr(implied.size()) : text;
}

Truth test_support(const Token& token) {
  const TokenStream contents = TokenStream::contents_of(token);
  if (token.is_function("selector")) return to_truth(parse_selector_list(contents.trimmed()) != nullptr);
  const std::optional<Declaration> declaration =
      token.is(TokenType::Parentheses) ? parse_declaration(contents) : std::nullopt;
  return to_truth(declaration && !parse_property(declaration->name, declaration->value).empty());
}

}  // namespace

std::vector<std::string> parse_media_queries(TokenStream tokens) {
  std::vector<std::string> queries;
  if (tokens.trimmed().at_end()) return queries;
  do {
    const TokenStream query = tokens.take_until(TokenType::Comma).trimmed();
    queries.push_back(evaluate_media_query(query, {}) ? spell_query(query) : "not all");
  } while (tokens.skip(TokenType::Comma));
  return queries;
}

bool matches_media(const std::vector<std::string>& queries, ViewportSize viewport) {
  return queries.empty() || std::ranges::any_of(queries, [viewport](const std::string& query) {
           return evaluate_media_query(TokenList(query).stream(), viewport) == Truth::True;
         });
}

std::optional<bool> evaluate_supports(TokenStream condition) {
  return evaluate_condition(condition, test_support).transform([](Truth truth) {
    return truth == Truth::True;
  });
}

}  // namespace skiff::web::css
