#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/xpath/syntax.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#xpath
class XPathResult final : public js::Wrappable {
  SKIFF_INTERFACE(XPathResult);

 public:
  enum Type : uint8_t {
    Any,
    Number,
    String,
    Boolean,
    UnorderedIterator,
    OrderedIterator,
    UnorderedSnapshot,
    OrderedSnapshot,
    AnyNode,
    FirstNode
  };

  XPathResult(Type type, const xpath::Value& value, Document& document);

  Type result_type() const { return type_; }
  Result<double> number_value() const;
  Result<std::string> string_value() const;
  Result<bool> boolean_value() const;
  Result<Node*> single_node_value() const;
  Result<size_t> snapshot_length() const;
  Result<Node*> snapshot_item(uint32_t index) const;
  bool invalid_iterator_state() const;
  Result<Node*> iterate_next();

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<void> require(Type first, Type last) const;
  Node* node_at(size_t index) const { return index < nodes_.size() ? nodes_[index].Get() : nullptr; }

  Type type_;
  xpath::Value scalar_;
  std::vector<js::Member<Node>> nodes_;
  size_t next_ = 0;
  js::Member<Document> document_;
  std::pair<uint64_t, uint64_t> version_;
};

class XPathExpression final : public js::Wrappable {
  SKIFF_INTERFACE(XPathExpression);

 public:
  explicit XPathExpression(xpath::Expression expression) : expression_(std::move(expression)) {}

  Result<XPathResult*> evaluate(Node& context, uint16_t type, const XPathResult* reusable) const;

 private:
  xpath::Expression expression_;
};

class XPathEvaluator final : public js::Wrappable {
  SKIFF_INTERFACE(XPathEvaluator);

 public:
  static XPathEvaluator* create() { return js::make<XPathEvaluator>(); }
};

// For a document or an XPathEvaluator, which make no difference.
Result<XPathExpression*> create_expression(js::Wrappable& evaluator, std::string_view text,
                                           const js::Callback* resolver);
inline Node* create_ns_resolver(js::Wrappable& evaluator, Node& node) { return &node; }
Result<XPathResult*> evaluate(js::Wrappable& evaluator, std::string_view text, Node& context,
                              const js::Callback* resolver, uint16_t type, const XPathResult* reusable);

}  // namespace skiff::web
