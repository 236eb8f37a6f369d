#include "engine/web/html/parser/tree_builder.h"

#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web::parsing {

using enum Tag;

TreeBuilder::TreeBuilder(Document& document, bool scripting)
    : document_(&document),
      scripting_(scripting),
      allows_shadow_roots_(document.allows_declarative_shadow_roots()) {}

void TreeBuilder::begin_fragment(DocumentFragment& fragment, Element& context, bool allow_shadow_roots) {
  fragment_ = &fragment;
  context_ = {&context, kind_of(context)};
  allows_shadow_roots_ = allow_shadow_roots;
  tokenizer_.set_state_for(context_.tag, scripting_);
  // The root only stands in: its children go straight to the fragment.
  open_.push(*create_element(*document_, {name_of(Html), ns::html()}, CreatedBy::FragmentParser), Html);
  if (context_.tag == Template) template_modes_.push_back(Mode::InTemplate);
  reset_mode();
  form_ = context_.tag == Form ? &context : find_ancestor(context, name_of(Form));
}

void TreeBuilder::begin_plain_text() {
  insert_root(nullptr);
  head_ = &insert_implied(Head);
  open_.pop();
  insert_implied(Body);
  insert_implied(Pre).set_attribute("style"_atom, "word-wrap: break-word; white-space: pre-wrap;");
  mode_ = Mode::InBody;
  tokenizer_.set_state(Tokenizer::State::Plaintext);
}

bool TreeBuilder::step(std::string_view& input, bool is_final) {
  tokenizer_.set_allows_cdata(!open_.empty() && !adjusted_current().is_html());
  if (!tokenizer_.next(input, is_final, token_)) return false;
  process(token_);
  return token_.kind != Kind::End;
}

// https://html.spec.whatwg.org/#tree-construction-dispatcher
void TreeBuilder::process(Token& token) {
  if (std::exchange(skips_newline_, false) && token.kind == Kind::Text && token.text.starts_with('\n')) {
    token.text.remove_prefix(1);
    if (token.text.empty()) return;
  }
  if (is_foreign(token))
    in_foreign_content(token);
  else
    process_as_html(token);
}

// A loop, since the end of the input is reprocessed once for each open template.
void TreeBuilder::process_as_html(Token& token) {
  do process_in_mode(token);
  while (std::exchange(must_reprocess_, false));
}

void TreeBuilder::reprocess_in(Mode mode) {
  mode_ = mode;
  must_reprocess_ = true;
}

void TreeBuilder::process_in_mode(Token& token) {
  switch (mode_) {
    case Mode::Initial: return initial(token);
    case Mode::BeforeHtml: return before_html(token);
    case Mode::BeforeHead: return before_head(token);
    case Mode::InHead: return in_head(token);
    case Mode::InHeadNoscript: return in_head_noscript(token);
    case Mode::AfterHead: return after_head(token);
    case Mode::InBody: return in_body(token);
    case Mode::Text: return in_text(token);
    case Mode::InTable: return in_table(token);
    case Mode::InTableText: return in_table_text(token);
    case Mode::InCaption: return in_caption(token);
    case Mode::InColumnGroup: return in_column_group(token);
    case Mode::InTableBody: return in_table_body(token);
    case Mode::InRow: return in_row(token);
    case Mode::InCell: return in_cell(token);
    case Mode::InTemplate: return in_template(token);
    case Mode::AfterBody:
    case Mode::AfterAfterBody: return after_body(token);
    case Mode::InFrameset:
    case Mode::AfterFrameset:
    case Mode::AfterAfterFrameset: return in_or_after_frameset(token);
  }
}

// https://html.spec.whatwg.org/#reset-the-insertion-mode-appropriately
void TreeBuilder::reset_mode() {
  std::optional<Mode> mode;
  for (size_t index = open_.size(); !mode && index-- > 0;)
    mode = mode_inside(index == 0 && context_.element ? context_.tag : open_[index].tag, index == 0);
  mode_ = mode.value_or(Mode::InBody);
}

std::optional<TreeBuilder::Mode> TreeBuilder::mode_inside(Tag tag, bool is_outermost) const {
  switch (tag) {
    case Td:
    case Th: return is_outermost ? Mode::InBody : Mode::InCell;
    case Tr: return Mode::InRow;
    case Tbody:
    case Thead:
    case Tfoot: return Mode::InTableBody;
    case Caption: return Mode::InCaption;
    case Colgroup: return Mode::InColumnGroup;
    case Table: return Mode::InTable;
    case Template: return template_modes_.empty() ? Mode::InBody : template_modes_.back();
    case Head: return is_outermost ? Mode::InBody : Mode::InHead;
    case Body: return Mode::InBody;
    case Frameset: return Mode::InFrameset;
    case Html: return head_ ? Mode::AfterHead : Mode::BeforeHead;
    default: return std::nullopt;
  }
}

void TreeBuilder::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_, fragment_, head_, form_, closed_script_, context_, open_, formatting_);
}

}  // namespace skiff::web::parsing
