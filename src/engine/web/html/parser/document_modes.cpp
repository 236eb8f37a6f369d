#include "base/strings.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/html/parser/doctype.h"
#include "engine/web/html/parser/tree_builder.h"

// The insertion modes outside the body. https://html.spec.whatwg.org/#parsing-main-inhtml
namespace skiff::web::parsing {

using enum Tag;

namespace {

bool is_spent(const Token& token) { return token.kind == Token::Kind::Text && token.text.empty(); }

// An end tag that cannot imply the elements before the body.
bool is_stray_end_tag(const Token& token, TagSet allowed = {Body, Html, Br}) {
  return token.kind == Token::Kind::EndTag && !allowed.contains(token.tag);
}

}  // namespace

// Removes and returns the whitespace that a text token begins with.
std::string_view TreeBuilder::take_whitespace(Token& token) {
  if (token.kind != Kind::Text) return {};
  const size_t length = std::ranges::find_if_not(token.text, is_ascii_whitespace) - token.text.begin();
  return std::exchange(token.text, token.text.substr(length)).substr(0, length);
}

// Whitespace, comments, doctypes and <html>, which most modes treat alike. True if nothing is left to do.
bool TreeBuilder::handle_filler(Token& token) {
  insert_text(take_whitespace(token));
  if (token.kind != Kind::Comment && token.kind != Kind::Doctype && !token.is_start(Html))
    return is_spent(token);
  in_body(token);
  return true;
}

void TreeBuilder::initial(Token& token) {
  take_whitespace(token);
  if (is_spent(token)) return;
  if (token.kind == Kind::Comment) return insert_comment(token, document_);
  const bool is_doctype = token.kind == Kind::Doctype;
  if (!document_->url().is_about_srcdoc())
    document_->set_quirks_mode(is_doctype ? quirks_mode_for(token.doctype) : QuirksMode::Quirks);
  if (!is_doctype) return reprocess_in(Mode::BeforeHtml);
  const Doctype& doctype = token.doctype;
  move_node({document_},
            *js::make<DocumentType>(*document_, doctype.name.value_or(""), doctype.public_id.value_or(""),
                                    doctype.system_id.value_or("")));
  mode_ = Mode::BeforeHtml;
}

void TreeBuilder::before_html(Token& token) {
  take_whitespace(token);
  if (is_spent(token) || token.kind == Kind::Doctype || is_stray_end_tag(token, {Head, Body, Html, Br}))
    return;
  if (token.kind == Kind::Comment) return insert_comment(token, document_);
  insert_root(token.is_start(Html) ? &token : nullptr);
  mode_ = Mode::BeforeHead;
  must_reprocess_ = !token.is_start(Html);
}

void TreeBuilder::before_head(Token& token) {
  take_whitespace(token);
  if (handle_filler(token) || is_stray_end_tag(token, {Head, Body, Html, Br})) return;
  head_ = token.is_start(Head) ? &insert_element(token) : &insert_implied(Head);
  mode_ = Mode::InHead;
  must_reprocess_ = !token.is_start(Head);
}

void TreeBuilder::in_head(Token& token) {
  if (handle_filler(token)) return;
  if (token.is_start({Base, Basefont, Bgsound, Link, Meta})) return insert_void(token);
  if (token.is_start(Noscript) && !scripting_) {
    insert_element(token);
    mode_ = Mode::InHeadNoscript;
    return;
  }
  if (token.is_start({Title, Noscript, Noframes, Style, Script})) return insert_raw_text_element(token);
  if (token.is_start(Template)) return insert_template(token);
  if (token.is_end(Template)) return close_template();
  if (token.is_start(Head) || is_stray_end_tag(token, {Head, Body, Html, Br})) return;
  open_.pop();
  mode_ = Mode::AfterHead;
  must_reprocess_ = !token.is_end(Head);
}

void TreeBuilder::close_template() {
  if (!open_.has(Template)) return;
  open_.pop_through(Template);
  clear_to_marker();
  template_modes_.pop_back();
  reset_mode();
}

void TreeBuilder::in_head_noscript(Token& token) {
  if (handle_filler(token) || token.is_start({Head, Noscript}) || is_stray_end_tag(token, {Noscript, Br}))
    return;
  if (token.is_start({Basefont, Bgsound, Link, Meta, Noframes, Style})) return in_head(token);
  open_.pop();
  mode_ = Mode::InHead;
  must_reprocess_ = !token.is_end(Noscript);
}

void TreeBuilder::after_head(Token& token) {
  if (token.is_end(Template)) return close_template();
  if (handle_filler(token) || token.is_start(Head) || is_stray_end_tag(token)) return;
  if (token.is_start({Body, Frameset})) {
    insert_element(token);
    frameset_ok_ = false;
    mode_ = token.tag == Body ? Mode::InBody : Mode::InFrameset;
  } else if (token.is_start(tags::head_content)) {
    const size_t index = open_.size();
    open_.push(*head_, Head);
    in_head(token);
    open_.remove(index);
  } else {
    insert_implied(Body);
    frameset_ok_ = true;
    reprocess_in(Mode::InBody);
  }
}

void TreeBuilder::in_text(Token& token) {
  if (token.kind == Kind::Text) return insert_text(token.text);
  if (token.is_end(Script)) closed_script_ = open_.top().element;
  open_.pop();
  mode_ = original_mode_;
  must_reprocess_ = token.kind == Kind::End;
}

void TreeBuilder::in_template(Token& token) {
  if (token.is_start(tags::head_content) || token.is_end(Template)) return in_head(token);
  if (token.kind == Kind::EndTag) return;
  if (token.kind == Kind::End) {
    must_reprocess_ = open_.has(Template);
    return close_template();
  }
  if (token.kind != Kind::StartTag) return in_body(token);

  Mode mode = tags::table_parts.contains(token.tag) ? Mode::InTable : Mode::InBody;
  if (token.tag == Col) mode = Mode::InColumnGroup;
  if (token.tag == Tr) mode = Mode::InTableBody;
  if (tags::cells.contains(token.tag)) mode = Mode::InRow;
  template_modes_.back() = mode;
  reprocess_in(mode);
}

// Also "after after body".
void TreeBuilder::after_body(Token& token) {
  const bool is_after_html = mode_ == Mode::AfterAfterBody;
  body_text(take_whitespace(token));
  if (token.kind == Kind::Comment)
    return insert_comment(token, is_after_html ? document_.Get() : &container_of(open_[0]));
  if (token.kind == Kind::End || handle_filler(token)) return;
  if (is_after_html || !token.is_end(Html)) return reprocess_in(Mode::InBody);
  if (!fragment_) mode_ = Mode::AfterAfterBody;
}

// "In frameset", "after frameset" and "after after frameset".
void TreeBuilder::in_or_after_frameset(Token& token) {
  const bool is_after_html = mode_ == Mode::AfterAfterFrameset;
  if (token.kind == Kind::Text) {
    std::string whitespace(token.text);
    std::erase_if(whitespace, [](char c) { return !is_ascii_whitespace(c); });
    return is_after_html ? body_text(whitespace) : insert_text(whitespace);
  }
  if (token.kind == Kind::Comment && is_after_html) return insert_comment(token, document_);
  if (handle_filler(token)) return;
  if (token.is_start(Noframes)) return in_head(token);
  if (mode_ == Mode::AfterFrameset && token.is_end(Html)) mode_ = Mode::AfterAfterFrameset;
  if (mode_ != Mode::InFrameset) return;

  if (token.is_start(Frameset)) insert_element(token);
  if (token.is_start(Frame)) insert_void(token);
  if (!token.is_end(Frameset)) return;
  open_.pop();
  if (!fragment_ && !open_.top_is(Frameset)) mode_ = Mode::AfterFrameset;
}

}  // namespace skiff::web::parsing
