#include "engine/web/dom/xpath/xpath_api.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/web/dom/document.h"

namespace skiff::web {

namespace {

std::pair<uint64_t, uint64_t> version_of(const Document& document) {
  return {document.tree_version(), document.attribute_version()};
}

XPathResult::Type natural_type(const xpath::Value& value) {
  if (std::holds_alternative<xpath::NodeSet>(value)) return XPathResult::UnorderedIterator;
  if (std::holds_alternative<bool>(value)) return XPathResult::Boolean;
  return std::holds_alternative<double>(value) ? XPathResult::Number : XPathResult::String;
}

}  // namespace

XPathResult::XPathResult(Type type, const xpath::Value& value, Document& document)
    : type_(type), document_(&document), version_(version_of(document)) {
  if (type == Number)
    scalar_ = xpath::as_number(value);
  else if (type == String)
    scalar_ = xpath::as_string(value);
  else if (type == Boolean)
    scalar_ = xpath::as_boolean(value);
  else
    nodes_.assign_range(std::get<xpath::NodeSet>(value));
}

Result<void> XPathResult::require(Type first, Type last) const {
  if (type_ < first || type_ > last) return fail(JsError::Type, "the XPath result is of another type");
  return {};
}

Result<double> XPathResult::number_value() const {
  TRY(require(Number, Number));
  return std::get<double>(scalar_);
}

Result<std::string> XPathResult::string_value() const {
  TRY(require(String, String));
  return std::get<std::string>(scalar_);
}

Result<bool> XPathResult::boolean_value() const {
  TRY(require(Boolean, Boolean));
  return std::get<bool>(scalar_);
}

Result<Node*> XPathResult::single_node_value() const {
  TRY(require(AnyNode, FirstNode));
  return node_at(0);
}

Result<size_t> XPathResult::snapshot_length() const {
  TRY(require(UnorderedSnapshot, OrderedSnapshot));
  return nodes_.size();
}

Result<Node*> XPathResult::snapshot_item(uint32_t index) const {
  TRY(require(UnorderedSnapshot, OrderedSnapshot));
  return node_at(index);
}

bool XPathResult::invalid_iterator_state() const {
  return require(UnorderedIterator, OrderedIterator) && version_ != version_of(*document_);
}

Result<Node*> XPathResult::iterate_next() {
  TRY(require(UnorderedIterator, OrderedIterator));
  if (invalid_iterator_state())
    return fail(DomError::InvalidState, "the document has changed since the evaluation");
  return node_at(next_++);
}

void XPathResult::Trace(js::Visitor* visitor) const {
  js::trace(visitor, nodes_, document_);
  Wrappable::Trace(visitor);
}

Result<XPathResult*> XPathExpression::evaluate(Node& context, uint16_t type,
                                               const XPathResult* reusable) const {
  if (context.is_doctype() || context.is_fragment())
    return fail(DomError::NotSupported, "this kind of node cannot be an XPath context");
  if (type > XPathResult::FirstNode) return fail(DomError::NotSupported, "not an XPath result type");
  const xpath::Value value = TRY(xpath::evaluate(expression_, {&context}));
  if (type > XPathResult::Boolean && !std::holds_alternative<xpath::NodeSet>(value))
    return fail(JsError::Type, "the XPath result is not a node set");
  return js::make<XPathResult>(
      type == XPathResult::Any ? natural_type(value) : static_cast<XPathResult::Type>(type), value,
      context.document());
}

Result<XPathExpression*> create_expression(js::Wrappable& evaluator, std::string_view text,
                                           const js::Callback* resolver) {
  const auto resolve = [resolver](std::string_view prefix) -> Result<std::string> {
    const js::Local uri = resolver ? TRY(resolver->call(js::undefined, prefix)) : js::to_js(nullptr);
    if (uri->IsNullOrUndefined())
      return fail(DomError::Namespace, concat("the prefix '", prefix, "' has no namespace"));
    return js::to_string(uri);
  };
  xpath::Expression expression = TRY(xpath::parse(text, resolve));
  return js::make<XPathExpression>(std::move(expression));
}

Result<XPathResult*> evaluate(js::Wrappable& evaluator, std::string_view text, Node& context,
                              const js::Callback* resolver, uint16_t type, const XPathResult* reusable) {
  return TRY(create_expression(evaluator, text, resolver))->evaluate(context, type, reusable);
}

}  // namespace skiff::web
