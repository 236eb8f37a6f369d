#include "engine/web/xml/xml_parser.h"

#include <expat.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/comment.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/text.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/parser/character_references.h"
#include "engine/web/xml/xml_serializer.h"

namespace skiff::web {
namespace {

// XML cannot hold this character, so no name or namespace does.
constexpr char name_separator = '\x01';
// Nesting is bounded, as it is for HTML.
constexpr size_t max_depth = 5000;

// Expat gives "local", "namespace|local" or "namespace|local|prefix".
QualifiedName name_from(std::string_view triplet) {
  const std::vector<std::string_view> parts = split(triplet, name_separator);
  if (parts.size() == 1) return {Atom(triplet)};
  return {Atom(parts[1]), Atom(parts[0]), parts.size() > 2 ? Atom(parts[2]) : Atom()};
}

std::string or_empty(const char* text) { return text ? text : ""; }

class XmlBuilder {
 public:
  // A fragment's text comes wrapped in one element, which is left out.
  explicit XmlBuilder(Node& root) : root_(root) {}

  Result<void> parse(std::string_view input) {
    const std::string text = to_scalar_values(std::string(input));
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
        XML_ParserCreateNS("UTF-8", name_separator), XML_ParserFree);
    parser_ = parser.get();
    if (!parser_ || text.size() > INT32_MAX) return fail(DomError::Syntax, "the XML is too large");
    install_handlers();
    if (XML_Parse(parser_, text.data(), static_cast<int>(text.size()), 1) == XML_STATUS_OK) return {};
    const char* cause = open_.size() > max_depth ? "elements are nested too deeply"
                                                 : XML_ErrorString(XML_GetErrorCode(parser_));
    return fail(DomError::Syntax, concat("error on line ", XML_GetCurrentLineNumber(parser_), " at column ",
                                         XML_GetCurrentColumnNumber(parser_) + 1, ": ", cause));
  }

 private:
  template <auto method, class... Args>
  static void forward(void* builder, Args... args) {
    (static_cast<XmlBuilder*>(builder)->*method)(args...);
  }

  void install_handlers() {
    XML_SetUserData(parser_, this);
    XML_SetReturnNSTriplet(parser_, 1);
    XML_SetStartNamespaceDeclHandler(parser_, forward<&XmlBuilder::declare_namespace>);
    XML_SetElementHandler(parser_, forward<&XmlBuilder::start_element>, forward<&XmlBuilder::end_element>);
    XML_SetCharacterDataHandler(parser_, forward<&XmlBuilder::add_text>);
    XML_SetCdataSectionHandler(parser_, forward<&XmlBuilder::start_cdata>, forward<&XmlBuilder::end_cdata>);
    XML_SetCommentHandler(parser_, forward<&XmlBuilder::add_comment>);
    XML_SetProcessingInstructionHandler(parser_, forward<&XmlBuilder::add_instruction>);
    XML_SetDoctypeDeclHandler(parser_, forward<&XmlBuilder::start_doctype>,
                              forward<&XmlBuilder::end_doctype>);
    XML_SetSkippedEntityHandler(parser_, forward<&XmlBuilder::add_undeclared_entity>);
  }

  Node& parent() const { return open_.empty() ? root_ : *open_.back(); }
  Document& document() const { return parent().document(); }

  void declare_namespace(const char* prefix, const char* uri) {
    const QualifiedName name = prefix ? QualifiedName{Atom(prefix), ns::xmlns(), "xmlns"_atom}
                                      : QualifiedName{"xmlns"_atom, ns::xmlns()};
    attributes_.push_back({name, or_empty(uri)});
  }

  void start_element(const char* name, const char** pairs) {
    for (; *pairs; pairs += 2) attributes_.push_back({name_from(pairs[0]), pairs[1]});
    std::vector<Attribute> attributes = std::exchange(attributes_, {});
    if (open_.empty() && root_.is_fragment()) return open_.push_back(&root_);

    Element& element = *create_element(document(), name_from(name), CreatedBy::FragmentParser);
    element.parser_set_attributes(std::move(attributes));
    parent().parser_insert(element);
    if (element.is_html("template"_atom))
      open_.push_back(&static_cast<HTMLTemplateElement&>(element).content());
    else
      open_.push_back(&element);
    if (open_.size() > max_depth) XML_StopParser(parser_, XML_FALSE);
  }

  void end_element(const char* name) {
    Element* element = parent().as_element();
    if (open_.size() <= max_depth) open_.pop_back();
    if (element) element->finished_parsing_children();
  }

  void add_text(const char* characters, int length) {
    const std::string_view text(characters, length);
    Node* last = parent().last_child();
    if (last && last->node_type() == (in_cdata_ ? NodeType::CDATASection : NodeType::Text))
      static_cast<Text*>(last)->parser_append_data(text);
    else
      parent().parser_insert(*js::make<Text>(document(), std::string(text)));
  }

  // XHTML's DTD is never loaded, but its entities are HTML's.
  void add_undeclared_entity(const char* name, int is_parameter) {
    if (is_parameter || open_.empty()) return;
    std::string text;
    parsing::append_unescaped(text, concat('&', name, ';'), true);
    add_text(text.data(), static_cast<int>(text.size()));
  }

  void start_cdata() {
    in_cdata_ = true;
    parent().parser_insert(*js::make<CDATASection>(document(), ""));
  }
  void end_cdata() { in_cdata_ = false; }

  void add_comment(const char* text) {
    if (!in_doctype_) parent().parser_insert(*js::make<Comment>(document(), text));
  }

  void add_instruction(const char* target, const char* data) {
    if (!in_doctype_) parent().parser_insert(*js::make<ProcessingInstruction>(document(), target, data));
  }

  void start_doctype(const char* name, const char* system_id, const char* public_id, int has_subset) {
    in_doctype_ = true;
    parent().parser_insert(
        *js::make<DocumentType>(document(), name, or_empty(public_id), or_empty(system_id)));
  }
  void end_doctype() { in_doctype_ = false; }

  Node& root_;
  js::RootedVector<Node> open_;
  std::vector<Attribute> attributes_;
  XML_Parser parser_ = nullptr;
  bool in_cdata_ = false;
  bool in_doctype_ = false;
};

// The namespaces in scope at `context`, as attributes.
std::string namespace_declarations(const Element& context) {
  std::unordered_map<Atom, std::string_view> namespaces;
  for (const Element* element = &context; element; element = element->parent_element()) {
    namespaces.emplace(element->qualified_name().prefix, element->ns());
    for (const auto& [name, value] : element->attribute_list())
      if (name.ns == ns::xmlns()) namespaces.emplace(name.prefix.empty() ? Atom() : name.local, value);
  }
  std::string text;
  for (const auto& [prefix, uri] : namespaces)
    text += concat(prefix.empty() ? " xmlns" : " xmlns:", prefix, "=\"", escape_xml(uri, true), '"');
  return text;
}

Element& add_html_element(Node& parent, Atom name) {
  Element& element = *create_html_element(parent.document(), name);
  parent.insert_node(element, parent.is_document() ? nullptr : parent.first_child());
  return element;
}

}  // namespace

Result<void> parse_xml_document(Document& document, std::string_view text) {
  return XmlBuilder(document).parse(text);
}

Result<DocumentFragment*> parse_xml_fragment(Element& context, std::string_view text) {
  auto* fragment = js::make<DocumentFragment>(context.document());
  TRY(XmlBuilder(*fragment).parse(
      concat("<fragment", namespace_declarations(context), '>', text, "</fragment>")));
  return fragment;
}

void insert_parser_error(Document& document, const Error& error) {
  Element* parent = document.document_element();
  if (!parent) parent = &add_html_element(add_html_element(document, "html"_atom), "body"_atom);
  add_html_element(add_html_element(*parent, "parsererror"_atom), "div"_atom)
      .replace_all_with_text(error.message);
}

}  // namespace skiff::web
