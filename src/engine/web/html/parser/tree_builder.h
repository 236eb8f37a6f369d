#pragma once

#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/html/parser/open_elements.h"
#include "engine/web/html/parser/tokenizer.h"

namespace skiff::web::parsing {

// https://html.spec.whatwg.org/#tree-construction. Its methods are spread over the files named below.
class TreeBuilder final : public js::Cell {
 public:
  TreeBuilder(Document& document, bool scripting);
  void begin_fragment(DocumentFragment& fragment, Element& context, bool allow_shadow_roots);
  void begin_plain_text();

  // Reads one token from `input` and builds with it. False if there is none yet, or the input has ended.
  bool step(std::string_view& input, bool is_final);
  // The script whose end tag the last step read.
  Element* take_closed_script() { return closed_script_.Release(); }
  void close_all() { open_.pop_all(); }
  // While true, only a custom element's constructor can be running.
  bool is_constructing_element() const { return is_constructing_element_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  using Kind = Token::Kind;
  enum class Mode : uint8_t {
    Initial,
    BeforeHtml,
    BeforeHead,
    InHead,
    InHeadNoscript,
    AfterHead,
    InBody,
    Text,
    InTable,
    InTableText,
    InCaption,
    InColumnGroup,
    InTableBody,
    InRow,
    InCell,
    InTemplate,
    AfterBody,
    InFrameset,
    AfterFrameset,
    AfterAfterBody,
    AfterAfterFrameset
  };

  struct Place {
    Node* parent;
    Node* before = nullptr;
  };

  // A marker has no element. The attributes are the start tag's, whatever script has done since.
  struct FormattingElement {
    void Trace(js::Visitor* visitor) const { js::trace(visitor, element); }

    js::Member<Element> element;
    Tag tag = Tag::Other;
    std::vector<Attribute> attributes;
  };

  // tree_builder.cpp
  void process(Token& token);
  void process_as_html(Token& token);
  void process_in_mode(Token& token);
  void reprocess_in(Mode mode);
  void reset_mode();
  std::optional<Mode> mode_inside(Tag tag, bool is_outermost) const;
  const OpenElement& adjusted_current() const {
    return context_.element && open_.size() == 1 ? context_ : open_.top();
  }

  // node_insertion.cpp
  Node& container_of(const OpenElement& item) const;
  Place place_in(const OpenElement& target) const;
  Place place_for_new_node() const;
  Element& make_element(const QualifiedName& name, std::vector<Attribute> attributes, Node& parent);
  Element& insert_element(Token& token, Atom ns = ns::html());
  Element& insert_implied(Tag tag);
  void insert_void(Token& token);
  void insert_raw_text_element(Token& token);
  void insert_root(Token* token);
  void insert_template(Token& token);
  bool attach_declarative_shadow_root(Token& token);
  void insert_text(std::string_view text);
  void insert_comment(const Token& token, Node* parent = nullptr);
  void attach(Place place, Element& element);
  static void move_node(Place place, Node& node);
  static void add_missing_attributes(Element& element, Token& token);

  // document_modes.cpp
  static std::string_view take_whitespace(Token& token);
  bool handle_filler(Token& token);
  void initial(Token& token);
  void before_html(Token& token);
  void before_head(Token& token);
  void in_head(Token& token);
  void close_template();
  void in_head_noscript(Token& token);
  void after_head(Token& token);
  void in_text(Token& token);
  void in_template(Token& token);
  void after_body(Token& token);
  void in_or_after_frameset(Token& token);

  // body_mode.cpp
  void in_body(Token& token);
  void body_text(std::string_view text);
  void body_start_tag(Token& token);
  bool start_block(Token& token);
  void start_document_element(Token& token);
  void start_list_item(Token& token);
  void start_formatting(Token& token);
  void start_control(Token& token);
  void start_inline(Token& token);
  void body_end_tag(Token& token);
  void end_form();
  void end_other(const Token& token);
  void close_paragraph();
  bool close_in_scope(Tag tag, TagSet scope = tags::default_scope);

  // formatting_elements.cpp
  void insert_formatting_element(Token& token);
  void push_marker() { formatting_.emplace_back(); }
  void clear_to_marker();
  std::optional<size_t> find_formatting(Tag tag) const;
  std::optional<size_t> formatting_index_of(const Element* element) const;
  void forget_formatting(size_t index) {
    formatting_.erase(formatting_.begin() + static_cast<ptrdiff_t>(index));
  }
  Element& recreate(size_t index, Node& parent);
  void reconstruct_formatting();
  void run_adoption_agency(const Token& token);
  void adopt(size_t entry, size_t position, size_t block_position);

  // table_modes.cpp
  void in_table(Token& token);
  bool table_start_tag(Token& token);
  void foster_parent(Token& token);
  void in_table_text(Token& token);
  void in_caption(Token& token);
  void in_column_group(Token& token);
  void in_table_body(Token& token);
  void in_row(Token& token);
  void in_cell(Token& token);

  // foreign_content.cpp
  static Tag kind_of(const Element& element);
  bool is_foreign(const Token& token) const;
  void in_foreign_content(Token& token);
  void foreign_end_tag(Token& token);
  void insert_foreign(Token& token, Atom ns);

  js::Member<Document> document_;
  js::Member<DocumentFragment> fragment_;
  js::Member<Element> head_;
  js::Member<Element> form_;
  js::Member<Element> closed_script_;
  OpenElement context_;
  OpenElements open_;
  std::vector<FormattingElement> formatting_;
  std::vector<Mode> template_modes_;
  Tokenizer tokenizer_;
  Token token_;
  std::string table_text_;
  Mode mode_ = Mode::Initial;
  Mode original_mode_ = Mode::Initial;
  bool scripting_;
  bool allows_shadow_roots_;
  bool frameset_ok_ = true;
  bool foster_parenting_ = false;
  bool skips_newline_ = false;
  bool must_reprocess_ = false;
  bool is_constructing_element_ = false;
};

}  // namespace skiff::web::parsing
