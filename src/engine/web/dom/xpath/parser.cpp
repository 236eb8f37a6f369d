#include "base/strings.h"
#include "engine/web/dom/xpath/syntax.h"

namespace skiff::web::xpath {

namespace {

using Kind = Expression::Kind;

// Evaluation recurses as deep as the expression.
constexpr int deepest_nesting = 300;

struct Operator {
  std::string_view text;
  Kind kind;
  int level;
};

constexpr int unary_level = 6;
constexpr std::array<Operator, 14> operators{{
    {"or", Kind::Or, 0},
    {"and", Kind::And, 1},
    {"=", Kind::Equal, 2},
    {"!=", Kind::NotEqual, 2},
    {"<=", Kind::LessOrEqual, 3},
    {"<", Kind::Less, 3},
    {">=", Kind::GreaterOrEqual, 3},
    {">", Kind::Greater, 3},
    {"+", Kind::Add, 4},
    {"-", Kind::Subtract, 4},
    {"*", Kind::Multiply, 5},
    {"div", Kind::Divide, 5},
    {"mod", Kind::Modulo, 5},
    {"|", Kind::Union, unary_level},
}};

constexpr std::array<std::string_view, 13> axis_names{
    "ancestor",   "ancestor-or-self",   "preceding", "preceding-sibling", "parent",    "self",     "child",
    "descendant", "descendant-or-self", "following", "following-sibling", "attribute", "namespace"};
constexpr std::array<std::string_view, 4> node_test_names{"node", "text", "comment",
                                                          "processing-instruction"};

bool is_name_start(unsigned char c) { return is_ascii_alpha(c) || c == '_' || c >= 0x80; }
bool is_name_part(unsigned char c) { return is_name_start(c) || is_ascii_digit(c) || c == '-' || c == '.'; }

Expression wrap(Kind kind, Expression operand) {
  Expression outer{kind};
  outer.operands.push_back(std::move(operand));
  return outer;
}

class Parser {
 public:
  Parser(std::string_view text, const PrefixResolver& resolve)
      : text_(text), rest_(trim(text)), resolve_(resolve) {}

  Result<Expression> parse_all() {
    Expression expression = TRY(parse_operators(0));
    if (!rest_.empty()) return invalid();
    return expression;
  }

 private:
  std::unexpected<Error> invalid() const {
    return fail(DomError::Syntax, concat("'", text_, "' is not a valid XPath expression"));
  }

  char peek(size_t offset = 0) const { return offset < rest_.size() ? rest_[offset] : '\0'; }
  bool is_at_quote() const { return peek() == '"' || peek() == '\''; }
  bool is_at_number() const { return is_ascii_digit(peek(peek() == '.' ? 1 : 0)); }

  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = trim(rest_.substr(count));
    return taken;
  }

  bool skip(std::string_view token) { return rest_.starts_with(token) && !take(token.size()).empty(); }

  std::string_view peek_name() const {
    size_t length = 0;
    while (length == 0 ? is_name_start(peek()) : is_name_part(peek(length))) ++length;
    return rest_.substr(0, length);
  }

  bool is_name_before(std::string_view token) const {
    return !peek_name().empty() && trim(rest_.substr(peek_name().size())).starts_with(token);
  }

  const Operator* peek_operator(int lowest_level) const {
    for (const Operator& each : operators)
      if (rest_.starts_with(each.text)) return each.level >= lowest_level ? &each : nullptr;
    return nullptr;
  }

  Result<Expression> parse_operators(int lowest_level) {
    const int outer_depth = depth_;
    if (++depth_ > deepest_nesting) return invalid();
    Expression left = skip("-") ? wrap(Kind::Negate, TRY(parse_operators(unary_level))) : TRY(parse_path());
    while (const Operator* found = peek_operator(lowest_level)) {
      take(found->text.size());
      ++depth_;
      left = wrap(found->kind, std::move(left));
      Expression right = TRY(parse_operators(found->level + 1));
      left.operands.push_back(std::move(right));
    }
    depth_ = outer_depth;
    return left;
  }

  Result<Expression> parse_path() {
    const bool is_call = is_name_before("(") && !std::ranges::contains(node_test_names, peek_name());
    const bool has_primary = is_call || peek() == '(' || is_at_quote() || is_at_number();
    Expression start{peek() == '/' ? Kind::Root : Kind::ContextNode};
    if (has_primary) {
      start = TRY(parse_primary());
      if (peek() == '[') start = wrap(Kind::Filter, std::move(start));
      TRY(parse_predicates(start.operands));
      if (peek() != '/') return start;
    }

    Expression path = wrap(Kind::Path, std::move(start));
    for (bool is_first = !has_primary; is_first || peek() == '/'; is_first = false) {
      if (skip("//"))
        path.steps.push_back({Axis::DescendantOrSelf});
      else if (skip("/") && is_first && !is_name_start(peek()) && !std::string_view(".@*").contains(peek()))
        break;
      path.steps.push_back(TRY(parse_step()));
    }
    return path;
  }

  Result<void> parse_predicates(std::vector<Expression>& predicates) {
    while (skip("[")) {
      predicates.push_back(TRY(parse_operators(0)));
      if (!skip("]")) return invalid();
    }
    return {};
  }

  Result<Step> parse_step() {
    if (skip("..")) return Step{Axis::Parent};
    if (skip(".")) return Step{Axis::Self};
    Step step;
    if (skip("@")) {
      step.axis = Axis::Attribute;
    } else if (is_name_before("::")) {
      const auto* axis = std::ranges::find(axis_names, take(peek_name().size()));
      if (axis == axis_names.end()) return invalid();
      step.axis = static_cast<Axis>(axis - axis_names.begin());
      skip("::");
    }
    TRY(is_name_before("(") ? parse_type_test(step) : parse_name_test(step));
    TRY(parse_predicates(step.predicates));
    return step;
  }

  Result<void> parse_type_test(Step& step) {
    const auto* test = std::ranges::find(node_test_names, take(peek_name().size()));
    if (test == node_test_names.end()) return invalid();
    step.test = static_cast<Step::Test>(test - node_test_names.begin());
    skip("(");
    if (step.test == Step::Test::Instruction && is_at_quote()) step.name = TRY(parse_literal());
    if (!skip(")")) return invalid();
    return {};
  }

  Result<void> parse_name_test(Step& step) {
    step.test = Step::Test::Name;
    if (const std::string_view prefix = peek_name(); !prefix.empty() && peek(prefix.size()) == ':') {
      take(prefix.size() + 1);
      step.ns = TRY(resolve_(prefix));
    }
    if (skip("*")) return {};
    step.name = take(peek_name().size());
    if (step.name.empty()) return invalid();
    return {};
  }

  Result<std::string> parse_literal() {
    const size_t end = rest_.find(peek(), 1);
    if (end == std::string_view::npos) return invalid();
    return std::string(take(end + 1).substr(1, end - 1));
  }

  Result<Expression> parse_primary() {
    if (is_at_quote()) return Expression{.kind = Kind::Constant, .constant = TRY(parse_literal())};
    if (is_at_number()) {
      const double number =
          as_number(std::string(take(std::min(rest_.size(), rest_.find_first_not_of("0123456789.")))));
      if (std::isnan(number)) return invalid();
      return Expression{.kind = Kind::Constant, .constant = number};
    }
    if (!skip("(")) return parse_call();
    Expression inner = TRY(parse_operators(0));
    if (!skip(")")) return invalid();
    return inner;
  }

  Result<Expression> parse_call() {
    Expression call{.kind = Kind::Call, .function = find_function(take(peek_name().size()))};
    if (!call.function) return invalid();
    skip("(");
    while (!skip(")")) {
      if (!call.operands.empty() && !skip(",")) return invalid();
      call.operands.push_back(TRY(parse_operators(0)));
    }
    if (call.operands.size() < call.function->fewest_arguments ||
        call.operands.size() > call.function->most_arguments)
      return invalid();
    if (call.operands.empty() && call.function->most_arguments == 1)
      call.operands.push_back({Kind::ContextNode});
    return call;
  }

  std::string_view text_;
  std::string_view rest_;
  const PrefixResolver& resolve_;
  int depth_ = 0;
};

}  // namespace

Result<Expression> parse(std::string_view text, const PrefixResolver& resolve) {
  return Parser(text, resolve).parse_all();
}

}  // namespace skiff::web::xpath
