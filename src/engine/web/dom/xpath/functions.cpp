#include <charconv>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/xpath/axes.h"

namespace skiff::web::xpath {

namespace {

using Arguments = const std::vector<Value>&;

double round_half_up(double number) { return std::copysign(std::floor(number + 0.5), number); }

std::optional<QualifiedName> name_of_first(Arguments arguments) {
  const auto& nodes = std::get<NodeSet>(arguments[0]);
  if (nodes.empty()) return std::nullopt;
  if (const Element* element = nodes.front()->as_element()) return element->qualified_name();
  if (const auto* attribute = js::downcast<Attr>(nodes.front())) return attribute->qualified_name();
  if (nodes.front()->node_type() != NodeType::ProcessingInstruction) return std::nullopt;
  return QualifiedName{Atom(node_name(*nodes.front()))};
}

Value id(const Context& context, Arguments arguments) {
  std::string ids = as_string(arguments[0]);
  if (const auto* nodes = std::get_if<NodeSet>(arguments.data()))
    for (const Node* node : *nodes) ids += concat(' ', string_value(*node));
  NodeSet found;
  for (const std::string_view each : split_on_whitespace(ids))
    if (Element* element =
            find_by_id(parent_of(*context.node) ? *parent_of(*context.node) : *context.node, each))
      found.push_back(element);
  sort_in_document_order(found);
  return found;
}

Value join_texts(const Context& context, Arguments arguments) {
  std::string text;
  for (const Value& argument : arguments) append_text(text, as_string(argument));
  return text;
}

template <bool After>
Value text_beside(const Context& context, Arguments arguments) {
  const std::string text = as_string(arguments[0]);
  const std::string mark = as_string(arguments[1]);
  const size_t at = text.find(mark);
  if (at == std::string::npos) return std::string();
  return After ? text.substr(at + mark.size()) : text.substr(0, at);
}

Value substring(const Context& context, Arguments arguments) {
  const std::string text = as_string(arguments[0]);
  const double start = round_half_up(as_number(arguments[1]));
  const double end = arguments.size() > 2 ? start + round_half_up(as_number(arguments[2])) : HUGE_VAL;
  if (!(start < end)) return std::string();
  const auto to_offset = [&text](double position) {
    return static_cast<size_t>(std::clamp(position - 1, 0.0, static_cast<double>(text.size())));
  };
  return utf16_substring(text, to_offset(start), to_offset(end) - to_offset(start));
}

Value translate(const Context& context, Arguments arguments) {
  const std::u16string from = to_utf16(as_string(arguments[1]));
  const std::u16string to = to_utf16(as_string(arguments[2]));
  std::u16string text;
  for (const char16_t unit : to_utf16(as_string(arguments[0]))) {
    const size_t at = from.find(unit);
    if (at == std::u16string::npos || at < to.size()) text += at < to.size() ? to[at] : unit;
  }
  return from_utf16(text);
}

Value lang(const Context& context, Arguments arguments) {
  for (const Node* node = context.node; node; node = parent_of(*node))
    if (const std::string* language =
            node->is_element() ? node->as_element()->attribute_ns(ns::xml(), "lang"_atom) : nullptr)
      return starts_with_ignoring_case(*language + '-', as_string(arguments[0]) + '-');
  return false;
}

Value sum(const Context& context, Arguments arguments) {
  double total = 0;
  for (const Node* node : std::get<NodeSet>(arguments[0])) total += as_number(string_value(*node));
  return total;
}

// clang-format off
#define COMPUTE(...) [](const Context& context, Arguments a) -> Value { return __VA_ARGS__; }
constexpr std::array<Function, 27> functions{{
    {"last", 0, 0, COMPUTE(static_cast<double>(context.size))},
    {"position", 0, 0, COMPUTE(static_cast<double>(context.position))},
    {"count", 1, 1, COMPUTE(static_cast<double>(std::get<NodeSet>(a[0]).size())), true},
    {"id", 1, 1, id},
    {"local-name", 0, 1, COMPUTE(name_of_first(a).value_or(QualifiedName()).local.string()), true},
    {"namespace-uri", 0, 1, COMPUTE(name_of_first(a).value_or(QualifiedName()).ns.string()), true},
    {"name", 0, 1, COMPUTE(name_of_first(a).value_or(QualifiedName()).to_string()), true},
    {"string", 0, 1, COMPUTE(as_string(a[0]))},
    {"concat", 2, SIZE_MAX, join_texts},
    {"starts-with", 2, 2, COMPUTE(as_string(a[0]).starts_with(as_string(a[1])))},
    {"contains", 2, 2, COMPUTE(as_string(a[0]).contains(as_string(a[1])))},
    {"substring-before", 2, 2, text_beside<false>},
    {"substring-after", 2, 2, text_beside<true>},
    {"substring", 2, 3, substring},
    {"string-length", 0, 1, COMPUTE(static_cast<double>(utf16_length(as_string(a[0]))))},
    {"normalize-space", 0, 1, COMPUTE(strip_and_collapse_whitespace(as_string(a[0])))},
    {"translate", 3, 3, translate},
    {"boolean", 1, 1, COMPUTE(as_boolean(a[0]))},
    {"not", 1, 1, COMPUTE(!as_boolean(a[0]))},
    {"true", 0, 0, COMPUTE(true)},
    {"false", 0, 0, COMPUTE(false)},
    {"lang", 1, 1, lang},
    {"number", 0, 1, COMPUTE(as_number(a[0]))},
    {"sum", 1, 1, sum, true},
    {"floor", 1, 1, COMPUTE(std::floor(as_number(a[0])))},
    {"ceiling", 1, 1, COMPUTE(std::ceil(as_number(a[0])))},
    {"round", 1, 1, COMPUTE(round_half_up(as_number(a[0])))},
}};
#undef COMPUTE
// clang-format on

}  // namespace

const Function* find_function(std::string_view name) {
  const auto* found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? nullptr : found;
}

std::string string_value(const Node& node) {
  const std::string* value = node_value(node);
  return value ? *value : node.descendant_text();
}

std::string as_string(const Value& value) {
  if (const auto* nodes = std::get_if<NodeSet>(&value))
    return nodes->empty() ? "" : string_value(*nodes->front());
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return format_number(*number);
  return std::get<std::string>(value);
}

double as_number(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  const std::string text(trim(as_string(value)));
  double number = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(number) ? number
                                                                                           : std::nan("");
}

bool as_boolean(const Value& value) {
  if (const auto* nodes = std::get_if<NodeSet>(&value)) return !nodes->empty();
  if (const auto* text = std::get_if<std::string>(&value)) return !text->empty();
  return as_number(value) != 0 && !std::isnan(as_number(value));
}

}  // namespace skiff::web::xpath
