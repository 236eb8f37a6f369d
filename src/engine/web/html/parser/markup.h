#pragma once

#include <string>

#include "engine/web/dom/document.h"
#include "engine/web/dom/shadow_root.h"

// https://html.spec.whatwg.org/#dom-parsing-and-serialization
namespace skiff::web {

struct GetHTMLOptions;
struct ParseHTMLUnsafeOptions;
struct SetHTMLUnsafeOptions;

// As HTML or as XML, by the kind of the context's document.
// https://html.spec.whatwg.org/#fragment-parsing-algorithm-steps
Result<DocumentFragment*> parse_markup(Element& context, std::string_view markup);

// `node` is an element or a shadow root.
Result<std::string> inner_html(const Node& node);
Result<void> set_inner_html(Node& node, std::string_view markup);
std::string get_html(const Node& node, const GetHTMLOptions& options);
Result<void> set_html_unsafe(Node& node, std::string_view markup, const SetHTMLUnsafeOptions& options);

Result<std::string> outer_html(const Element& element);
Result<void> set_outer_html(Element& element, std::string_view markup);
Result<void> insert_adjacent_html(Element& element, std::string_view position, std::string_view markup);

Result<Document*> document_parse_html_unsafe(std::string_view markup, const ParseHTMLUnsafeOptions& options);

class DOMParser final : public js::Wrappable {
  SKIFF_INTERFACE(DOMParser);

 public:
  explicit DOMParser(GlobalScope& global);
  static DOMParser* create();

  Document* parse_from_string(std::string_view markup, std::string type) const;

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
};

}  // namespace skiff::web
