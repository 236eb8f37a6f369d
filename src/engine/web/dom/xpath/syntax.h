#pragma once

#include <functional>
#include <variant>

#include "engine/web/dom/node.h"

namespace skiff::web::xpath {

// XPath 1.0. https://www.w3.org/TR/xpath-10/

// In document order. No script runs during an evaluation, so the tree keeps the nodes alive.
using NodeSet = std::vector<Node*>;
using Value = std::variant<NodeSet, bool, double, std::string>;

struct Context {
  Node* node;
  size_t position = 1;
  size_t size = 1;
};

struct Function {
  std::string_view name;
  size_t fewest_arguments;
  size_t most_arguments;
  // A lone optional argument arrives as the context node when it is left out.
  Value (*call)(const Context& context, const std::vector<Value>& arguments);
  bool needs_nodes = false;
};

// The reverse axes come first.
enum class Axis : uint8_t {
  Ancestor,
  AncestorOrSelf,
  Preceding,
  PrecedingSibling,
  Parent,
  Self,
  Child,
  Descendant,
  DescendantOrSelf,
  Following,
  FollowingSibling,
  Attribute,
  Namespace,
};

struct Expression;

struct Step {
  enum class Test : uint8_t { Node, Text, Comment, Instruction, Name };

  Axis axis = Axis::Child;
  Test test = Test::Node;
  // Empty for any name or target.
  std::string name;
  std::optional<std::string> ns;
  std::vector<Expression> predicates;
};

struct Expression {
  enum class Kind : uint8_t {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Negate,
    Union,
    Constant,
    Call,
    Root,
    ContextNode,
    // The first operand's nodes, taken through `steps`.
    Path,
    // The first operand's nodes; the other operands are predicates.
    Filter,
  };

  Kind kind;
  std::vector<Expression> operands;
  std::vector<Step> steps;
  Value constant;
  const Function* function = nullptr;
};

using PrefixResolver = std::function<Result<std::string>(std::string_view prefix)>;

Result<Expression> parse(std::string_view text, const PrefixResolver& resolve);
Result<Value> evaluate(const Expression& expression, const Context& context);

const Function* find_function(std::string_view name);
std::string string_value(const Node& node);
std::string as_string(const Value& value);
double as_number(const Value& value);
bool as_boolean(const Value& value);
// Also drops repeats.
void sort_in_document_order(NodeSet& nodes);

}  // namespace skiff::web::xpath
