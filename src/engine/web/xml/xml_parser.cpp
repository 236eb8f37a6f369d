#include "engine/web/xml/xml_parser.h"

#include <expat.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/script_scope.h"
#include "engine/web/dom/comment.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/reaction_scope.h"
#include "engine/web/dom/text.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/parser/character_references.h"
#include "engine/web/html/parser/document_decoder.h"
#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/scripting/script_loader.h"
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

class XmlBuilder final : public js::Cell {
 public:
  // A fragment's text comes wrapped in one element, which is left out.
  explicit XmlBuilder(Node& root, CreatedBy created_by = CreatedBy::FragmentParser)
      : root_(&root), created_by_(created_by) {}
  ~XmlBuilder() override { XML_ParserFree(parser_); }

  // For the document's own parser, these two pause after each script.
  Result<void> parse(std::string_view input) {
    text_ = to_scalar_values(std::string(input));
    if (!parser_ || text_.size() > INT32_MAX) return fail(DomError::Syntax, "the XML is too large");
    install_handlers();
    return outcome(XML_Parse(parser_, text_.data(), static_cast<int>(text_.size()), 1));
  }
  Result<void> resume() { return outcome(XML_ResumeParser(parser_)); }
  Element* take_closed_script() { return closed_script_.Release(); }
  int lines_read() const { return static_cast<int>(XML_GetCurrentLineNumber(parser_)) - 1; }
  void stop() { XML_StopParser(parser_, XML_FALSE); }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, root_, open_, closed_script_); }

 private:
  Result<void> outcome(XML_Status status) const {
    if (status != XML_STATUS_ERROR) return {};
    const char* cause = open_.size() > max_depth ? "elements are nested too deeply"
                                                 : XML_ErrorString(XML_GetErrorCode(parser_));
    return fail(DomError::Syntax, concat("error on line ", XML_GetCurrentLineNumber(parser_), " at column ",
                                         XML_GetCurrentColumnNumber(parser_) + 1, ": ", cause));
  }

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

  Node& parent() const { return open_.empty() ? *root_ : *open_.back(); }
  Document& document() const { return parent().document(); }

  void declare_namespace(const char* prefix, const char* uri) {
    const QualifiedName name = prefix ? QualifiedName{Atom(prefix), ns::xmlns(), "xmlns"_atom}
                                      : QualifiedName{"xmlns"_atom, ns::xmlns()};
    attributes_.push_back({name, or_empty(uri)});
  }

  void start_element(const char* name, const char** pairs) {
    for (; *pairs; pairs += 2) attributes_.push_back({name_from(pairs[0]), pairs[1]});
    std::vector<Attribute> attributes = std::exchange(attributes_, {});
    if (open_.empty() && root_->is_fragment()) return void(open_.emplace_back(root_));

    const QualifiedName qualified = name_from(name);
    std::optional<ReactionScope> reactions;
    if (created_by_ == CreatedBy::DocumentParser) {
      if (is_defined_custom_element(document(), qualified)) js::perform_microtask_checkpoint();
      reactions.emplace();
    }
    Element& element = *create_element(document(), qualified, created_by_);
    element.parser_set_attributes(std::move(attributes));
    // A custom element's script may have changed the tree.
    if (element.is_custom() || parent().is_document())
      std::ignore = parent().append_child(element);
    else
      parent().parser_insert(element);
    if (element.is_html("template"_atom))
      open_.emplace_back(&static_cast<HTMLTemplateElement&>(element).content());
    else
      open_.emplace_back(&element);
    if (open_.size() > max_depth) stop();
  }

  void end_element(const char* name) {
    Element* element = parent().as_element();
    if (open_.size() <= max_depth) open_.pop_back();
    if (!element) return;
    element->finished_parsing_children();
    if (created_by_ != CreatedBy::DocumentParser || !ScriptLoader::is_script(*element)) return;
    closed_script_ = element;
    XML_StopParser(parser_, XML_TRUE);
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

  js::Member<Node> root_;
  CreatedBy created_by_;
  std::string text_;
  std::vector<js::Member<Node>> open_;
  js::Member<Element> closed_script_;
  std::vector<Attribute> attributes_;
  XML_Parser parser_ = XML_ParserCreateNS("UTF-8", name_separator);
  bool in_cdata_ = false;
  bool in_doctype_ = false;
};

// Waits for the whole response, then parses from script to script.
class XmlDocumentParser final : public HtmlParser {
 public:
  XmlDocumentParser(Document& document, ParserClient& client, std::optional<url::Encoding> encoding)
      : document_(&document),
        client_(&client),
        builder_(js::make<XmlBuilder>(document, CreatedBy::DocumentParser)),
        encoding_(encoding) {}

  void append_bytes(std::string_view bytes) override { bytes_ += bytes; }
  void append_text(std::string_view text) override { bytes_ += text; }

  void finish() override {
    if (is_stopped_ || std::exchange(has_started_, true)) return;
    if (!encoding_) encoding_ = parsing::encoding_of_xml_declaration(bytes_);
    const url::Encoding encoding = encoding_.value_or(url::Encoding::utf8());
    document_->set_encoding(std::string(encoding.name()));
    run_scripts(builder_->parse(url::decode(std::exchange(bytes_, {}), encoding)));
  }

  void abort() override {
    if (std::exchange(is_stopped_, true)) return;
    builder_->stop();
    document_->set_parser(nullptr);
  }

  void resume(const std::function<void()>& run_script) override {
    is_blocked_ = false;
    if (!is_stopped_) run_script();
    if (!is_stopped_) run_scripts(builder_->resume());
  }

  bool is_blocked() const override { return is_blocked_; }
  int lines_read() const override { return builder_->lines_read(); }
  // document.write() refuses XML documents before it asks any of these.
  bool is_script_created() const override { return false; }
  bool is_running_script() const override { return false; }
  bool is_constructing_element() const override { return false; }
  void write(std::string_view text) override {}

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, document_, client_, builder_); }

 private:
  bool is_open_for_writing() const override { return false; }

  void run_scripts(Result<void> parsed) {
    while (Element* script = builder_->take_closed_script()) {
      js::perform_microtask_checkpoint();
      is_blocked_ = !is_stopped_ && client_->script_closed(*script);
      if (is_blocked_ || is_stopped_) return;
      parsed = builder_->resume();
    }
    if (is_stopped_) return;
    abort();
    if (!parsed) insert_parser_error(*document_, parsed.error());
    client_->parsing_ended();
  }

  js::Member<Document> document_;
  js::Member<ParserClient> client_;
  js::Member<XmlBuilder> builder_;
  std::optional<url::Encoding> encoding_;
  std::string bytes_;
  bool has_started_ = false;
  bool is_blocked_ = false;
  bool is_stopped_ = false;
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
  return js::make<XmlBuilder>(document)->parse(text);
}

HtmlParser* create_xml_parser(Document& document, ParserClient& client,
                              std::optional<url::Encoding> encoding) {
  auto* parser = js::make<XmlDocumentParser>(document, client, encoding);
  document.set_parser(parser);
  return parser;
}

Result<DocumentFragment*> parse_xml_fragment(Element& context, std::string_view text) {
  auto* fragment = js::make<DocumentFragment>(context.document());
  TRY(js::make<XmlBuilder>(*fragment)->parse(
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
