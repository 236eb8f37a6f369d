#include "engine/web/css/values/grammar.h"

#include "base/strings.h"
#include "engine/web/css/values/value_types.h"

namespace skiff::web::css {

struct GrammarNode {
  enum class Kind : uint8_t {
    Keyword,
    Comma,
    Basic,
    Named,
    Function,
    Sequence,
    OneOf,
    AnyOrder,
    AllOrder,
    Repeat
  };

  Kind kind;
  Atom name;
  std::vector<GrammarNode> children;
  BasicType basic;
  size_t min = 1;
  size_t max = 1;
  bool has_commas = false;
};

namespace {

using Kind = GrammarNode::Kind;
using Values = std::vector<Value>;

constexpr size_t max_repeats = 10000;

// Descriptions are our own, so they are taken to be well formed.
class DescriptionReader {
 public:
  explicit DescriptionReader(std::string_view text) : text_(text) {}

  GrammarNode read_group(size_t level = 0) {
    constexpr std::array<std::pair<std::string_view, Kind>, 4> combinators{
        {{"| ", Kind::OneOf}, {"||", Kind::AnyOrder}, {"&&", Kind::AllOrder}, {"", Kind::Sequence}}};
    if (level == combinators.size()) return read_term();
    const auto [symbol, kind] = combinators.at(level);
    GrammarNode group{kind};
    do group.children.push_back(read_group(level + 1));
    while (symbol.empty() ? starts_term() : skip(symbol));
    return group.children.size() == 1 ? std::move(group.children.front()) : std::move(group);
  }

 private:
  bool starts_term() {
    text_ = trim(text_);
    return !text_.empty() && !std::string_view("|&])").contains(text_.front());
  }

  bool skip(std::string_view symbol) {
    text_ = trim(text_);
    return skip_adjacent(symbol);
  }

  bool skip_adjacent(std::string_view symbol) {
    if (!text_.starts_with(symbol)) return false;
    text_.remove_prefix(symbol.size());
    return true;
  }

  std::string_view take_until(std::string_view stops) {
    const std::string_view word = text_.substr(0, text_.find_first_of(stops));
    text_.remove_prefix(word.size());
    return word;
  }

  GrammarNode read_component() {
    if (skip(",")) return {Kind::Comma};
    if (skip("[")) {
      GrammarNode group = read_group();
      skip("]");
      return group;
    }
    if (skip("<")) {
      const std::string_view name = take_until(">");
      skip(">");
      const std::optional<BasicType> basic = find_basic_type(name);
      return basic ? GrammarNode{.kind = Kind::Basic, .basic = *basic} : GrammarNode{Kind::Named, Atom(name)};
    }
    GrammarNode node{Kind::Keyword, Atom(take_until(" ()]?*+#{,"))};
    if (!skip_adjacent("(")) return node;
    node.kind = Kind::Function;
    node.children.push_back(read_group());
    skip(")");
    return node;
  }

  GrammarNode read_term() {
    GrammarNode repeat{.kind = Kind::Repeat, .children = {read_component()}};
    repeat.has_commas = skip_adjacent("#");
    if (repeat.has_commas || skip_adjacent("+")) repeat.max = max_repeats;
    if (skip_adjacent("?")) repeat.min = 0;
    if (skip_adjacent("*")) std::tie(repeat.min, repeat.max) = std::pair(0, max_repeats);
    if (skip_adjacent("{")) {
      repeat.min = repeat.max = parse_integer(take_until(",}")).value_or(1);
      if (skip(",")) repeat.max = parse_integer(take_until("}")).value_or(1);
      skip("}");
    }
    return repeat.min == 1 && repeat.max == 1 ? std::move(repeat.children.front()) : std::move(repeat);
  }

  std::string_view text_;
};

const GrammarNode& named_type(Atom name) {
  static std::unordered_map<Atom, GrammarNode> read;
  if (const auto found = read.find(name); found != read.end()) return found->second;
  return read.emplace(name, DescriptionReader(describe_type(name)).read_group()).first->second;
}

// Commas travel among the values until the list around them is complete.
Value comma() { return Value::keyword(","_atom); }

Values split_at_commas(Values values) {
  Values parts;
  Values part;
  values.push_back(comma());
  for (Value& value : values) {
    if (!value.is(","_atom))
      part.push_back(std::move(value));
    else if (!part.empty())
      parts.push_back(Value::list(std::exchange(part, {})));
  }
  return parts;
}

bool match(const GrammarNode& node, TokenStream& tokens, Values& out);

bool match_token(const GrammarNode& node, const Token& token, Values& out) {
  if (node.kind == Kind::Basic) {
    std::optional<Value> value = node.basic.parse(token);
    if (value) out.push_back(std::move(*value));
    return value.has_value();
  }
  if (node.kind == Kind::Function) {
    if (!token.is_function(node.name)) return false;
    TokenStream inner = TokenStream::contents_of(token).trimmed();
    Values arguments;
    if (!match(node.children.front(), inner, arguments) || !inner.at_end()) return false;
    out.push_back(Value::with_items(Value::Kind::Function, split_at_commas(std::move(arguments)), node.name));
    return true;
  }
  const bool matches = node.kind == Kind::Comma
                           ? token.is(TokenType::Comma)
                           : token.is_ident(node.name) || (node.name == "/"_atom && token.is_delim('/'));
  if (matches) out.push_back(node.kind == Kind::Comma ? comma() : Value::keyword(node.name));
  return matches;
}

bool match_longest(const GrammarNode& node, TokenStream& tokens, Values& out) {
  std::optional<TokenStream> furthest;
  Values best;
  for (const GrammarNode& choice : node.children) {
    TokenStream attempt = tokens;
    Values values;
    if (!match(choice, attempt, values)) continue;
    if (!furthest || attempt.at_end() || &attempt.peek() > &furthest->peek()) {
      furthest = attempt;
      best = std::move(values);
    }
    if (attempt.at_end()) break;
  }
  if (!furthest) return false;
  tokens = *furthest;
  std::ranges::move(best, std::back_inserter(out));
  return true;
}

bool match_in_any_order(const GrammarNode& node, TokenStream& tokens, Values& out) {
  std::vector<Values> found(node.children.size());
  for (size_t i = 0; i < found.size(); ++i)
    if (found[i].empty() && match(node.children[i], tokens, found[i]) && !found[i].empty()) i = SIZE_MAX;
  const size_t before = out.size();
  for (size_t i = 0; i < found.size(); ++i) {
    if (node.kind == Kind::AllOrder && found[i].empty() && node.children[i].min > 0) return false;
    std::ranges::move(found[i], std::back_inserter(out));
  }
  return out.size() > before;
}

bool match_repeats(const GrammarNode& node, TokenStream& tokens, Values& out) {
  size_t count = 0;
  for (; count < node.max && !tokens.at_end(); ++count) {
    TokenStream attempt = tokens;
    Values values;
    if (node.has_commas && count > 0 && !match({Kind::Comma}, attempt, values)) break;
    if (!match(node.children.front(), attempt, values) || values.empty()) break;
    tokens = attempt;
    std::ranges::move(values, std::back_inserter(out));
  }
  return count >= node.min;
}

bool try_match(const GrammarNode& node, TokenStream& tokens, Values& out) {
  switch (node.kind) {
    case Kind::Named: return match(named_type(node.name), tokens, out);
    case Kind::Sequence:
      return std::ranges::all_of(node.children,
                                 [&](const GrammarNode& part) { return match(part, tokens, out); });
    case Kind::OneOf: return match_longest(node, tokens, out);
    case Kind::AnyOrder:
    case Kind::AllOrder: return match_in_any_order(node, tokens, out);
    case Kind::Repeat: return match_repeats(node, tokens, out);
    default:
      if (!match_token(node, tokens.next(), out)) return false;
      tokens.skip_whitespace();
      return true;
  }
}

// On failure, both `tokens` and `out` are as they were.
bool match(const GrammarNode& node, TokenStream& tokens, Values& out) {
  const TokenStream start = tokens;
  const size_t size = out.size();
  if (try_match(node, tokens, out)) return true;
  tokens = start;
  out.resize(size);
  return false;
}

}  // namespace

Grammar::Grammar(std::string_view description)
    : root_(std::make_shared<GrammarNode>(DescriptionReader(description).read_group())) {}

std::optional<Value> Grammar::consume(TokenStream& tokens) const {
  tokens.skip_whitespace();
  Values values;
  if (!match(*root_, tokens, values) || values.empty()) return std::nullopt;
  if (values.size() == 1) return std::move(values.front());
  return Value::list(split_at_commas(std::move(values)), Value::Kind::Commas);
}

std::optional<Value> Grammar::parse(TokenStream tokens) const {
  std::optional<Value> value = consume(tokens);
  return tokens.at_end() ? value : std::nullopt;
}

}  // namespace skiff::web::css
