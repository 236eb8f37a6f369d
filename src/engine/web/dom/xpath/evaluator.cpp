#include "engine/web/dom/xpath/axes.h"

namespace skiff::web::xpath {

namespace {

using Kind = Expression::Kind;

Result<NodeSet> to_nodes(Value value) {
  if (auto* nodes = std::get_if<NodeSet>(&value)) return std::move(*nodes);
  return fail(JsError::Type, "the XPath expression uses a value that is not a node set as one");
}

Result<NodeSet> evaluate_nodes(const Expression& expression, const Context& context) {
  return evaluate(expression, context).and_then(to_nodes);
}

Result<NodeSet> apply_predicates(NodeSet nodes, std::span<const Expression> predicates) {
  for (const Expression& predicate : predicates) {
    NodeSet kept;
    for (size_t i = 0; i < nodes.size(); ++i) {
      const Value value = TRY(evaluate(predicate, {nodes[i], i + 1, nodes.size()}));
      const auto* position = std::get_if<double>(&value);
      if (position ? *position == static_cast<double>(i + 1) : as_boolean(value)) kept.push_back(nodes[i]);
    }
    nodes = std::move(kept);
  }
  return nodes;
}

Result<NodeSet> take_step(const NodeSet& origins, const Step& step) {
  NodeSet reached;
  std::unordered_set<const Node*> seen;
  for (Node* origin : origins)
    for (Node* node : TRY(apply_predicates(nodes_on_axis(step, *origin), step.predicates)))
      if (origins.size() == 1 || seen.insert(node).second) reached.push_back(node);
  if (origins.size() > 1)
    sort_in_document_order(reached);
  else if (step.axis < Axis::Parent)
    std::ranges::reverse(reached);
  return reached;
}

bool compare_scalars(Kind kind, const Value& left, const Value& right) {
  if (kind == Kind::Equal || kind == Kind::NotEqual) {
    const auto either_is = [&]<class T>(T) {
      return std::holds_alternative<T>(left) || std::holds_alternative<T>(right);
    };
    if (either_is(true)) return (as_boolean(left) == as_boolean(right)) == (kind == Kind::Equal);
    return (either_is(0.0) ? as_number(left) == as_number(right) : left == right) == (kind == Kind::Equal);
  }
  const std::partial_ordering order = as_number(left) <=> as_number(right);
  if (kind == Kind::Less || kind == Kind::LessOrEqual)
    return kind == Kind::Less ? std::is_lt(order) : std::is_lteq(order);
  return kind == Kind::Greater ? std::is_gt(order) : std::is_gteq(order);
}

// A node set stands for each of its nodes' texts. https://www.w3.org/TR/xpath-10/#booleans
std::vector<Value> scalars_of(const Value& value, const Value& other) {
  const auto* nodes = std::get_if<NodeSet>(&value);
  if (!nodes) return {value};
  if (std::holds_alternative<bool>(other)) return {Value(!nodes->empty())};
  std::vector<Value> texts;
  for (const Node* node : *nodes) texts.emplace_back(string_value(*node));
  return texts;
}

bool compare(Kind kind, const Value& left, const Value& right) {
  const std::vector<Value> rights = scalars_of(right, left);
  for (const Value& a : scalars_of(left, right))
    for (const Value& b : rights)
      if (compare_scalars(kind, a, b)) return true;
  return false;
}

Result<Value> evaluate_binary(const Expression& expression, const Context& context) {
  const Kind kind = expression.kind;
  Value left = TRY(evaluate(expression.operands[0], context));
  if (kind <= Kind::And && as_boolean(left) == (kind == Kind::Or)) return kind == Kind::Or;
  Value right = TRY(evaluate(expression.operands[1], context));
  switch (kind) {
    case Kind::Or:
    case Kind::And: return as_boolean(right);
    case Kind::Add: return as_number(left) + as_number(right);
    case Kind::Subtract: return as_number(left) - as_number(right);
    case Kind::Multiply: return as_number(left) * as_number(right);
    case Kind::Divide: return as_number(left) / as_number(right);
    case Kind::Modulo: return std::fmod(as_number(left), as_number(right));
    case Kind::Union: {
      NodeSet nodes = TRY(to_nodes(std::move(left)));
      nodes.append_range(TRY(to_nodes(std::move(right))));
      sort_in_document_order(nodes);
      return nodes;
    }
    default: return compare(kind, left, right);
  }
}

Result<Value> evaluate_call(const Expression& call, const Context& context) {
  std::vector<Value> arguments;
  for (const Expression& operand : call.operands) {
    Value value = TRY(evaluate(operand, context));
    arguments.push_back(call.function->needs_nodes ? TRY(to_nodes(std::move(value))) : std::move(value));
  }
  return call.function->call(context, arguments);
}

Result<Value> evaluate_path(const Expression& path, const Context& context) {
  NodeSet nodes = TRY(evaluate_nodes(path.operands[0], context));
  nodes = TRY(apply_predicates(std::move(nodes), std::span(path.operands).subspan(1)));
  for (const Step& step : path.steps) nodes = TRY(take_step(nodes, step));
  return nodes;
}

}  // namespace

Result<Value> evaluate(const Expression& expression, const Context& context) {
  switch (expression.kind) {
    case Kind::Constant: return expression.constant;
    case Kind::ContextNode: return NodeSet{context.node};
    case Kind::Root:
      return NodeSet{&(parent_of(*context.node) ? parent_of(*context.node) : context.node)->root()};
    case Kind::Negate: return -as_number(TRY(evaluate(expression.operands[0], context)));
    case Kind::Call: return evaluate_call(expression, context);
    case Kind::Path:
    case Kind::Filter: return evaluate_path(expression, context);
    default: return evaluate_binary(expression, context);
  }
}

}  // namespace skiff::web::xpath
