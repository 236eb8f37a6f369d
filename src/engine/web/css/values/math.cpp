#include "engine/web/css/values/math.h"

#include <numbers>

#include "base/strings.h"

namespace skiff::web::css {
namespace {

using Kind = Value::Kind;

constexpr int max_nesting = 32;
constexpr double radians_per_degree = std::numbers::pi / 180;

Value math(Atom name, std::vector<Value> items) {
  return Value::with_items(Kind::Math, std::move(items), name);
}

bool is_trigonometric(std::string_view name) { return is_one_of(name, {"sin", "cos", "tan"}); }
bool gives_number(std::string_view name) {
  return is_trigonometric(name) || is_one_of(name, {"sign", "sqrt", "pow"});
}

bool takes_arguments(std::string_view name, size_t count) {
  if (is_one_of(name, {"min", "max", "hypot"})) return count >= 1;
  if (is_one_of(name, {"mod", "rem", "pow"})) return count == 2;
  if (name == "round") return count == 1 || count == 2;
  if (name == "clamp") return count == 3;
  return count == 1 && (is_one_of(name, {"calc", "abs"}) || gives_number(name));
}

std::optional<Value> parse_literal(const Token& token) {
  if (token.is(TokenType::Number)) return Value::numeric(token.number);
  if (token.is(TokenType::Percentage)) return Value::numeric(token.number, Unit::Percent);
  const std::optional<Unit> unit = token.is(TokenType::Dimension) ? find_unit(token.value) : std::nullopt;
  return unit.transform([&token](Unit known) { return Value::numeric(token.number, known); });
}

std::optional<Value> parse_sum(TokenStream tokens, int depth);

std::optional<Value> parse_function(const Token& function, int depth) {
  std::string name = to_ascii_lower(function.value);
  if (name == "-webkit-calc") name = "calc";
  if (!takes_arguments(name, 1) && !takes_arguments(name, 2) && !takes_arguments(name, 3))
    return std::nullopt;
  std::vector<Value> arguments;
  TokenStream tokens = TokenStream::contents_of(function);
  do {
    std::optional<Value> argument = parse_sum(tokens.take_until(TokenType::Comma), depth + 1);
    if (!argument) return std::nullopt;
    arguments.push_back(std::move(*argument));
  } while (tokens.skip(TokenType::Comma));
  if (!takes_arguments(name, arguments.size())) return std::nullopt;
  return math(Atom(name), std::move(arguments));
}

std::optional<Value> parse_operand(TokenStream& tokens, int depth) {
  tokens.skip_whitespace();
  const Token& token = tokens.next();
  if (token.is(TokenType::Parentheses)) return parse_sum(TokenStream::contents_of(token), depth + 1);
  if (token.is(TokenType::Function)) return parse_function(token, depth);
  for (const auto [name, number] : {std::pair("pi", std::numbers::pi), std::pair("e", std::numbers::e),
                                    std::pair("infinity", HUGE_VAL), std::pair("-infinity", -HUGE_VAL)})
    if (token.is_ident(name)) return Value::numeric(number);
  return parse_literal(token);
}

std::optional<Value> parse_product(TokenStream& tokens, int depth) {
  std::vector<Value> factors;
  for (bool divides = false;;) {
    std::optional<Value> operand = parse_operand(tokens, depth);
    if (!operand) return std::nullopt;
    factors.push_back(divides ? math("/"_atom, {std::move(*operand)}) : std::move(*operand));
    TokenStream ahead = tokens;
    ahead.skip_whitespace();
    divides = ahead.skip_delim('/');
    if (!divides && !ahead.skip_delim('*')) break;
    tokens = ahead;
  }
  return factors.size() == 1 ? factors.front() : math("*"_atom, std::move(factors));
}

std::optional<Value> parse_sum(TokenStream tokens, int depth) {
  if (depth > max_nesting) return std::nullopt;
  tokens = tokens.trimmed();
  std::vector<Value> terms;
  for (bool subtracts = false;;) {
    std::optional<Value> term = parse_product(tokens, depth);
    if (!term) return std::nullopt;
    terms.push_back(subtracts ? math("*"_atom, {Value::numeric(-1), std::move(*term)}) : std::move(*term));
    if (tokens.at_end()) break;
    if (!tokens.skip_whitespace()) return std::nullopt;
    subtracts = tokens.skip_delim('-');
    if ((!subtracts && !tokens.skip_delim('+')) || !tokens.skip_whitespace()) return std::nullopt;
  }
  return terms.size() == 1 ? terms.front() : math("+"_atom, std::move(terms));
}

// Nothing if the operands do not go together. Only numbers may divide, or multiply something else.
std::optional<Dimension> type_of(const Value& node, Dimension percent_as) {
  if (node.kind == Kind::Numeric) return node.unit == Unit::Percent ? percent_as : dimension_of(node.unit);
  std::optional<Dimension> result;
  for (const Value& item : node.items()) {
    const std::optional<Dimension> type = type_of(item, percent_as);
    if (!type) return std::nullopt;
    if (node.name == "*"_atom && result && (result == Dimension::Number || type == Dimension::Number))
      result = std::max(*result, *type);
    else if (result && (result != type || node.name == "*"_atom))
      return std::nullopt;
    else
      result = type;
  }
  if (node.name == "/"_atom && result != Dimension::Number) return std::nullopt;
  return gives_number(node.name) ? Dimension::Number : result;
}

double apply(std::string_view name, std::span<const double> x, bool is_degrees) {
  if (name == "+") return std::ranges::fold_left(x, 0.0, std::plus());
  if (name == "*") return std::ranges::fold_left(x, 1.0, std::multiplies());
  if (name == "/") return 1 / x[0];
  if (name == "min") return std::ranges::min(x);
  if (name == "max") return std::ranges::max(x);
  if (name == "clamp") return std::max(x[0], std::min(x[1], x[2]));
  if (name == "round") return x.size() == 1 ? std::floor(x[0] + 0.5) : std::floor((x[0] / x[1]) + 0.5) * x[1];
  if (name == "mod") return x[0] - (x[1] * std::floor(x[0] / x[1]));
  if (name == "rem") return std::fmod(x[0], x[1]);
  if (name == "abs") return std::abs(x[0]);
  if (name == "sign") return x[0] == 0 ? 0 : std::copysign(1.0, x[0]);
  if (name == "sqrt") return std::sqrt(x[0]);
  if (name == "pow") return std::pow(x[0], x[1]);
  if (name == "hypot")
    return std::ranges::fold_left(x, 0.0, [](double a, double b) { return std::hypot(a, b); });
  const double radians = is_degrees ? x[0] * radians_per_degree : x[0];
  if (name == "sin") return std::sin(radians);
  if (name == "cos") return std::cos(radians);
  return name == "tan" ? std::tan(radians) : x[0];
}

Value simplify_sum(const std::vector<Value>& items) {
  std::vector<Value> terms;
  for (const Value& item : items) {
    for (const Value& term : item.name == "+"_atom ? item.items() : std::span(&item, 1)) {
      const auto like = std::ranges::find_if(
          terms, [&term](const Value& each) { return term.kind == Kind::Numeric && each.is(term.unit); });
      like == terms.end() ? terms.push_back(term) : void(like->number += term.number);
    }
  }
  std::ranges::stable_sort(
      terms, {}, [](const Value& term) { return std::pair(term.kind != Kind::Numeric, name_of(term.unit)); });
  return terms.size() == 1 ? terms.front() : math("+"_atom, std::move(terms));
}

Value scale(Value node, double factor) {
  if (node.kind == Kind::Numeric) node.number *= factor;
  if (node.kind == Kind::Numeric || factor == 1) return node;
  if (node.name != "+"_atom) return math("*"_atom, {Value::numeric(factor), std::move(node)});
  std::vector<Value> terms;
  for (const Value& term : node.items()) terms.push_back(scale(term, factor));
  return math("+"_atom, std::move(terms));
}

Value simplify_product(const std::vector<Value>& items) {
  double factor = 1;
  std::vector<Value> rest;
  for (const Value& item : items) item.is(Unit::Number) ? void(factor *= item.number) : rest.push_back(item);
  if (rest.empty()) return Value::numeric(factor);
  return scale(rest.size() == 1 ? rest.front() : math("*"_atom, std::move(rest)), factor);
}

Value simplify(const Value& node, const LengthContext* context) {
  if (node.kind == Kind::Numeric) {
    const std::optional<double> size = size_of(node.unit, context);
    return size ? Value::numeric(node.number * *size, canonical_unit(dimension_of(node.unit))) : node;
  }
  std::vector<Value> items;
  for (const Value& item : node.items()) items.push_back(simplify(item, context));
  if (node.name == "calc"_atom) return items.front();
  if (node.name == "+"_atom) return simplify_sum(items);
  if (node.name == "*"_atom) return simplify_product(items);

  const Unit unit = items.front().unit;
  if (!std::ranges::all_of(items, [unit](const Value& item) { return item.is(unit); }))
    return math(node.name, std::move(items));
  std::vector<double> numbers;
  for (const Value& item : items) numbers.push_back(item.number);
  return Value::numeric(apply(node.name, numbers, unit == Unit::Deg),
                        gives_number(node.name) ? Unit::Number : unit);
}

// Layout works in floats, and must never see an infinity.
double make_finite(double number) {
  return std::isnan(number) ? 0 : std::clamp(number, -33554400.0, 33554400.0);
}

std::string serialize_node(const Value& node, bool needs_parentheses) {
  if (node.kind == Kind::Numeric && !std::isfinite(node.number) && node.unit != Unit::Number)
    return concat(serialize_number(node.number), " * 1", name_of(node.unit));
  if (node.kind == Kind::Numeric) return node.serialize();
  const bool is_operator = is_one_of(node.name, {"+", "*", "/"});
  std::string text = node.name == "/"_atom ? "1 / " : "";
  for (const Value& item : node.items()) {
    const bool is_first = &item == node.items().data();
    if (!is_first && node.name == "+"_atom && item.kind == Kind::Numeric && item.number < 0)
      text += concat(" - ", serialize_node(scale(item, -1), true));
    else
      text += concat(is_first ? "" : (is_operator ? concat(' ', node.name, ' ') : ", "),
                     serialize_node(item, is_operator));
  }
  if (!is_operator) return concat(node.name, '(', text, ')');
  return needs_parentheses ? concat('(', text, ')') : text;
}

}  // namespace

std::optional<Value> parse_numeric(const Token& token, Dimension wanted, bool allows_percentage) {
  const std::optional<Value> value =
      token.is(TokenType::Function) ? parse_function(token, 0) : parse_literal(token);
  if (!value || type_of(*value, allows_percentage ? wanted : Dimension::Percent) != wanted)
    return std::nullopt;
  return value->kind == Kind::Math ? simplify_math(*value, nullptr) : value;
}

Value simplify_math(const Value& math_value, const LengthContext* context) {
  Value simple = simplify(math_value, context);
  if (simple.kind == Kind::Numeric && context) return Value::numeric(make_finite(simple.number), simple.unit);
  return simple.kind == Kind::Numeric || is_one_of(simple.name, {"+", "*", "/"})
             ? math("calc"_atom, {std::move(simple)})
             : simple;
}

double evaluate_math(const Value& computed, double percent_basis) {
  if (computed.kind == Kind::Numeric)
    return computed.unit == Unit::Percent ? computed.number * percent_basis / 100 : computed.number;
  std::vector<double> numbers;
  for (const Value& item : computed.items()) numbers.push_back(evaluate_math(item, percent_basis));
  return make_finite(apply(computed.name, numbers, /*is_degrees=*/true));
}

std::string serialize_math(const Value& math_value) { return serialize_node(math_value, false); }

}  // namespace skiff::web::css
