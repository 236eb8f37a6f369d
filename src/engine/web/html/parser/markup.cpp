#include "engine/web/html/parser/markup.h"

#include "base/strings.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/parser/serializer.h"
#include "engine/web/xml/xml_parser.h"
#include "engine/web/xml/xml_serializer.h"
#include "idl/get_html_options.h"
#include "idl/parse_html_unsafe_options.h"
#include "idl/set_html_unsafe_options.h"

namespace skiff::web {
namespace {

Element& context_for(Node& node) {
  return node.is_element() ? *node.as_element() : *static_cast<ShadowRoot&>(node).host();
}

Node& container_for(Node& node) {
  return node.is_html("template"_atom) ? static_cast<HTMLTemplateElement&>(node).content() : node;
}

Element& element_or_body(Node& node) {
  return node.is_element() ? *node.as_element() : *create_html_element(node.document(), "body"_atom);
}

Result<Node*> replaceable_parent(const Element& element) {
  if (!element.parent_node() || element.parent_node()->is_document())
    return fail(DomError::NoModificationAllowed, "the element has no parent element");
  return element.parent_node();
}

// Ignoring the option would let through what the page meant to remove.
Result<void> refuse_sanitizer(const std::variant<SanitizerConfig, std::string>& sanitizer) {
  const auto* config = std::get_if<SanitizerConfig>(&sanitizer);
  if (config && TRY(js::checked(config->to_js().As<v8::Object>()->GetOwnPropertyNames(js::current_context())))
                        ->Length() == 0)
    return {};
  return fail(DomError::NotSupported, "the sanitizer option is not supported");
}

Document* make_document(GlobalScope& global, bool is_html) {
  Document* document =
      is_html ? js::make<Document>(global, Document::Kind::Html) : js::make<XMLDocument>(global);
  document->set_origin(global.origin());
  return document;
}

}  // namespace

Result<DocumentFragment*> parse_markup(Element& context, std::string_view markup) {
  return context.document().is_html() ? parse_fragment(context, markup) : parse_xml_fragment(context, markup);
}

Result<std::string> inner_html(const Node& node) {
  return node.document().is_html() ? serialize_children(node) : serialize_xml_children(node);
}

Result<void> set_inner_html(Node& node, std::string_view markup) {
  Element& context = context_for(node);
  container_for(node).replace_all(node.document().is_html() ? parse_fragment(context, markup, false, &node)
                                                            : TRY(parse_xml_fragment(context, markup)));
  return {};
}

std::string get_html(const Node& node, const GetHTMLOptions& options) {
  return serialize_children(
      node, {.serializable = options.serializable_shadow_roots, .listed = options.shadow_roots});
}

Result<void> set_html_unsafe(Node& node, std::string_view markup, const SetHTMLUnsafeOptions& options) {
  TRY(refuse_sanitizer(options.sanitizer));
  if (options.run_scripts) return fail(DomError::NotSupported, "the runScripts option is not supported");
  container_for(node).replace_all(parse_fragment(context_for(node), markup, true, &node));
  return {};
}

Result<std::string> outer_html(const Element& element) {
  return element.document().is_html() ? serialize_node(element) : serialize_xml(element);
}

Result<void> set_outer_html(Element& element, std::string_view markup) {
  if (!element.parent_node()) return {};
  Node& parent = *TRY(replaceable_parent(element));
  TRY(parent.replace_child(*TRY(parse_markup(element_or_body(parent), markup)), element));
  return {};
}

Result<void> insert_adjacent_html(Element& element, std::string_view position, std::string_view markup) {
  const std::string where = to_ascii_lower(position);
  if (!is_one_of(where, {"beforebegin", "afterbegin", "beforeend", "afterend"}))
    return fail(DomError::Syntax,
                concat('"', position, "\" is not beforebegin, afterbegin, beforeend or afterend"));
  Node* parent = where == "beforebegin" || where == "afterend" ? TRY(replaceable_parent(element)) : &element;
  const bool is_root = parent->is_html("html"_atom) && element.document().is_html();
  DocumentFragment* fragment =
      TRY(parse_markup(element_or_body(is_root ? element.document() : *parent), markup));

  Node* before = nullptr;
  if (where == "beforebegin") before = &element;
  if (where == "afterbegin") before = element.first_child();
  if (where == "afterend") before = element.next_sibling();
  TRY(parent->insert_before(*fragment, before));
  return {};
}

Result<Document*> document_parse_html_unsafe(std::string_view markup, const ParseHTMLUnsafeOptions& options) {
  TRY(refuse_sanitizer(options.sanitizer));
  Document* document = make_document(GlobalScope::current(), true);
  document->set_allows_declarative_shadow_roots(true);
  parse_document(*document, markup);
  return document;
}

DOMParser::DOMParser(GlobalScope& global) : global_(&global) {}
DOMParser* DOMParser::create() { return js::make<DOMParser>(GlobalScope::current()); }

void DOMParser::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_);
  Wrappable::Trace(visitor);
}

Document* DOMParser::parse_from_string(std::string_view markup, std::string type) const {
  Document* document = make_document(*global_, type == "text/html");
  document->set_url(global_->url());
  document->set_content_type(std::move(type));
  if (document->is_html())
    parse_document(*document, markup);
  else if (const Result<void> parsed = parse_xml_document(*document, markup); !parsed)
    insert_parser_error(*document, parsed.error());
  return document;
}

}  // namespace skiff::web
