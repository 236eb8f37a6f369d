#include "engine/web/html/parser/html_parser.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/script_scope.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "engine/web/html/parser/document_decoder.h"
#include "engine/web/html/parser/input_stream.h"
#include "engine/web/html/parser/preload_scanner.h"
#include "engine/web/html/parser/tree_builder.h"

namespace skiff::web {
namespace {

using parsing::TreeBuilder;

class StreamingParser final : public HtmlParser {
 public:
  StreamingParser(Document& document, ParserClient* client, const ParserOptions& options)
      : document_(&document),
        client_(client),
        builder_(js::make<TreeBuilder>(document, options.scripting)),
        decoder_(options.transport_encoding, options.fallback_encoding, !options.plain_text),
        is_script_created_(options.script_created) {}

  TreeBuilder& builder() const { return *builder_; }

  void append_bytes(std::string_view bytes) override {
    if (is_stopped_) return;
    has_read_bytes_ = true;
    append_text(decode(bytes, false));
  }

  void append_text(std::string_view text) override {
    if (is_stopped_ || is_input_complete_) return;
    receive(text);
    pump();
  }

  void finish() override {
    if (is_stopped_ || is_input_complete_) return;
    if (has_read_bytes_) receive(decode({}, true));
    is_input_complete_ = true;
    pump();
  }

  void abort() override {
    if (!is_stopped_) stop();
  }

  void resume(const std::function<void()>& run_script) override {
    if (is_stopped_) return;
    is_blocked_ = false;
    with_insertion_point(run_script);
    pump();
  }

  void write(std::string_view text) override {
    if (is_stopped_) return;
    if (is_building_) {
      written_while_building_ += text;
      return;
    }
    input_.front().append(text);
    if (is_blocked_ && client_) parsing::PreloadScanner().scan(text, *document_, *client_);
    pump();
  }

  bool is_blocked() const override { return is_blocked_; }
  int lines_read() const override { return lines_read_; }
  int script_column() const override { return script_column_; }
  bool is_script_created() const override { return is_script_created_; }
  bool is_running_script() const override { return input_.has_insertion_point(); }
  bool is_constructing_element() const override { return builder_->is_constructing_element(); }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, document_, client_, builder_); }

 private:
  bool is_open_for_writing() const override { return is_script_created_ && !is_input_complete_; }

  std::string decode(std::string_view bytes, bool is_last) {
    std::string text = decoder_.decode(bytes, is_last);
    document_->set_encoding(std::string(decoder_.encoding().name()));
    return text;
  }

  void receive(std::string_view text) {
    input_.back().append(text);
    if (scanner_) scanner_->scan(text, *document_, *client_);
  }

  // Parses until the input, or what has been written, runs out, or a script blocks.
  void pump() {
    if (is_building_) return;
    while (!is_stopped_ && !is_blocked_) {
      const bool is_final = is_input_complete_ && !is_running_script();
      if (build_from_next_token(is_final)) {
        if (Element* script = builder_->take_closed_script()) prepare_script(*script);
        continue;
      }
      if (!is_running_script()) scanner_.reset();
      if (is_final && !is_stopped_) end();
      return;
    }
    if (!is_stopped_ && !is_running_script()) look_ahead();
  }

  bool build_from_next_token(bool is_final) {
    std::string_view rest = input_.front().unread();
    // Inserting a node can run script, which must not move the input under the token.
    is_building_ = true;
    const bool has_read = builder_->step(rest, is_final);
    is_building_ = false;
    if (const std::string_view all = input_.front().unread(); !is_running_script())
      note_position_after(all.substr(0, all.size() - rest.size()));
    input_.front().keep_only(rest);
    if (!written_while_building_.empty()) input_.front().append(std::exchange(written_while_building_, {}));
    return has_read;
  }

  void note_position_after(std::string_view token) {
    const auto line_breaks = static_cast<int>(std::ranges::count(token, '\n'));
    lines_read_ += line_breaks;
    const size_t line_start = line_breaks == 0 ? 0 : token.rfind('\n') + 1;
    column_ = (line_breaks == 0 ? column_ : 0) + static_cast<int>(utf16_length(token.substr(line_start)));
    if (token.starts_with('<') && starts_with_ignoring_case(token, "<script")) script_column_ = column_;
  }

  // https://html.spec.whatwg.org/#scriptEndTag
  void prepare_script(Element& script) {
    if (!client_) return;
    with_insertion_point([&] {
      js::perform_microtask_checkpoint();
      if (!is_stopped_ && client_->script_closed(script)) is_blocked_ = true;
    });
  }

  void with_insertion_point(const std::function<void()>& run_script) {
    input_.push_insertion_point();
    run_script();
    input_.pop_insertion_point();
  }

  // One scanner serves until the parser has caught up with it.
  void look_ahead() {
    if (scanner_ || !client_) return;
    scanner_ = std::make_unique<parsing::PreloadScanner>();
    scanner_->scan(input_.back().unread(), *document_, *client_);
  }

  void stop() {
    is_stopped_ = true;
    if (document_->parser() == this) document_->set_parser(nullptr);
    if (!is_building_) builder_->close_all();
  }

  void end() {
    stop();
    if (client_) client_->parsing_ended();
  }

  js::Member<Document> document_;
  js::Member<ParserClient> client_;
  js::Member<TreeBuilder> builder_;
  parsing::DocumentDecoder decoder_;
  parsing::InputStream input_;
  std::unique_ptr<parsing::PreloadScanner> scanner_;
  std::string written_while_building_;
  int lines_read_ = 0;
  int column_ = 0;
  int script_column_ = 0;
  bool is_script_created_;
  bool has_read_bytes_ = false;
  bool is_input_complete_ = false;
  bool is_building_ = false;
  bool is_blocked_ = false;
  bool is_stopped_ = false;
};

void build_from(TreeBuilder& builder, std::string_view markup) {
  parsing::InputBuffer normalised;
  if (markup.contains('\r')) {
    normalised.append(markup);
    markup = normalised.unread();
  }
  while (builder.step(markup, true)) continue;
  builder.close_all();
}

}  // namespace

HtmlParser* HtmlParser::create(Document& document, ParserClient* client, const ParserOptions& options) {
  auto* parser = js::make<StreamingParser>(document, client, options);
  document.set_parser(parser);
  if (options.plain_text) parser->builder().begin_plain_text();
  return parser;
}

HtmlParser* HtmlParser::of(const Document& document) { return static_cast<HtmlParser*>(document.parser()); }

DocumentFragment* parse_fragment(Element& context, std::string_view markup, bool allow_shadow_roots,
                                 const Node* target) {
  Document& document =
      context.is_html("template"_atom) ? context.document().template_contents_owner() : context.document();
  auto* fragment = js::make<DocumentFragment>(document);
  if (markup.empty() && !context.is_html("html"_atom)) return fragment;
  if (const RegistryChoice registry = chosen_registry(target ? *target : context);
      registry && !context.is_html("template"_atom))
    choose_registry(*fragment, *registry);
  auto* builder = js::make<TreeBuilder>(document, document.window() != nullptr);
  builder->begin_fragment(*fragment, context, allow_shadow_roots);
  build_from(*builder, markup);
  return fragment;
}

void parse_document(Document& document, std::string_view markup) {
  build_from(*js::make<TreeBuilder>(document, false), markup);
}

}  // namespace skiff::web
