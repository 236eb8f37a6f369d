#include "base/strings.h"
#include "engine/web/html/parser/tree_builder.h"

// https://html.spec.whatwg.org/#parsing-main-inbody. Where popping through an element follows, generating
// implied end tags would change nothing but parse errors, and is left out.
namespace skiff::web::parsing {

using enum Tag;

void TreeBuilder::in_body(Token& token) {
  switch (token.kind) {
    case Kind::Text: return body_text(token.text);
    case Kind::StartTag: return body_start_tag(token);
    case Kind::EndTag: return body_end_tag(token);
    case Kind::Comment: return insert_comment(token);
    case Kind::Doctype: return;
    case Kind::End:
      if (!template_modes_.empty()) in_template(token);
  }
}

void TreeBuilder::body_text(std::string_view text) {
  std::string without_nulls;
  if (text.contains('\0')) text = without_nulls = replace_all(text, {"\0", 1}, "");
  if (text.empty()) return;
  reconstruct_formatting();
  insert_text(text);
  frameset_ok_ = frameset_ok_ && trim(text).empty();
}

void TreeBuilder::body_start_tag(Token& token) {
  if (start_block(token)) return;
  if (token.is_start(tags::formatting)) return start_formatting(token);
  if (token.is_start(tags::head_content)) return in_head(token);
  if (token.is_start({Html, Body, Frameset})) return start_document_element(token);
  if (token.is_start({Button, Input, Select, Option, Optgroup, Textarea})) return start_control(token);
  if (!token.is_start(tags::table_parts | TagSet{Frame, Head})) start_inline(token);
}

// The start tags that close a paragraph. False for any other.
bool TreeBuilder::start_block(Token& token) {
  if (token.is_start(tags::blocks | tags::headings | TagSet{P, Pre, Listing, Plaintext})) {
    close_paragraph();
    if (token.is_start(tags::headings) && open_.top_is(tags::headings)) open_.pop();
    insert_element(token);
    skips_newline_ = token.is_start({Pre, Listing});
    if (skips_newline_) frameset_ok_ = false;
    if (token.tag == Plaintext) tokenizer_.set_state(Tokenizer::State::Plaintext);
    return true;
  }
  switch (token.tag) {
    case Form:
      if (form_ && !open_.has(Template)) return true;
      close_paragraph();
      if (Element& form = insert_element(token); !open_.has(Template)) form_ = &form;
      return true;
    case Li:
    case Dd:
    case Dt: start_list_item(token); break;
    case Table:
      if (!(context_.element ? context_.element->document() : *document_).in_quirks_mode()) close_paragraph();
      insert_element(token);
      mode_ = Mode::InTable;
      break;
    case Hr:
      close_paragraph();
      if (open_.has_in_scope(Select)) open_.pop_implied();
      insert_void(token);
      break;
    case Xmp:
      close_paragraph();
      reconstruct_formatting();
      insert_raw_text_element(token);
      break;
    default: return false;
  }
  frameset_ok_ = false;
  return true;
}

void TreeBuilder::start_document_element(Token& token) {
  if (open_.has(Template)) return;
  if (token.tag == Html) return add_missing_attributes(*open_[0].element, token);
  if (open_.size() < 2 || open_[1].tag != Body) return;
  Element& body = *open_[1].element;
  if (token.tag == Body) {
    frameset_ok_ = false;
    add_missing_attributes(body, token);
  } else if (frameset_ok_) {
    if (body.parent_node()) body.remove_from_parent();
    open_.pop_to_size(1);
    insert_element(token);
    mode_ = Mode::InFrameset;
  }
}

void TreeBuilder::start_list_item(Token& token) {
  const TagSet siblings = token.tag == Li ? TagSet(Li) : TagSet{Dd, Dt};
  for (size_t index = open_.size(); index-- > 0;) {
    const Tag tag = open_[index].tag;
    if (siblings.contains(tag)) open_.pop_to_size(index);
    if (tags::special.contains(tag) && !TagSet{Address, Div, P}.contains(tag)) break;
  }
  close_paragraph();
  insert_element(token);
}

void TreeBuilder::start_formatting(Token& token) {
  if (const auto entry = token.tag == A ? find_formatting(A) : std::nullopt) {
    const Element* unclosed = formatting_[*entry].element;
    run_adoption_agency(token);
    if (const auto index = formatting_index_of(unclosed)) forget_formatting(*index);
    if (const auto index = open_.index_of(unclosed)) open_.remove(*index);
  }
  reconstruct_formatting();
  if (token.tag == Nobr && open_.has_in_scope(Nobr)) {
    run_adoption_agency(token);
    reconstruct_formatting();
  }
  insert_formatting_element(token);
}

void TreeBuilder::start_control(Token& token) {
  if (token.tag == Textarea) {
    insert_raw_text_element(token);
    skips_newline_ = true;
    frameset_ok_ = false;
    return;
  }
  if (token.is_start({Option, Optgroup})) {
    if (open_.has_in_scope(Select))
      open_.pop_implied(token.tag == Option ? Optgroup : Other);
    else if (open_.top_is(Option))
      open_.pop();
  } else {
    if (token.tag == Button)
      close_in_scope(Button);
    else if (context_.tag == Select || (close_in_scope(Select) && token.tag == Select))
      return;
    if (token.tag != Input || !equals_ignoring_case(token.attribute_or_empty("type"_atom), "hidden"))
      frameset_ok_ = false;
  }
  reconstruct_formatting();
  insert_element(token);
  if (token.tag == Input) open_.pop();
}

void TreeBuilder::start_inline(Token& token) {
  if (token.tag == Image) {
    token.tag = Img;
    token.name = name_of(Img);
  }
  if (token.is_start({Area, Br, Embed, Img, Keygen, Wbr, Applet, Marquee, Object, Iframe}))
    frameset_ok_ = false;
  if (token.is_start({Iframe, Noembed}) || (token.tag == Noscript && scripting_))
    return insert_raw_text_element(token);
  if (token.is_start({Param, Source, Track})) return insert_void(token);
  if (!token.is_start({Rb, Rtc, Rp, Rt}))
    reconstruct_formatting();
  else if (open_.has_in_scope(Ruby))
    open_.pop_implied(token.is_start({Rp, Rt}) ? Rtc : Other);

  if (token.is_start({Math, Svg})) return insert_foreign(token, token.tag == Svg ? ns::svg() : ns::mathml());
  if (token.is_start(tags::void_elements)) return insert_void(token);
  insert_element(token);
  if (token.is_start({Applet, Marquee, Object})) push_marker();
}

void TreeBuilder::body_end_tag(Token& token) {
  if (token.is_end(tags::formatting)) return run_adoption_agency(token);
  if (token.is_end(tags::blocks | TagSet{Button, Listing, Pre, Select, Dd, Dt, Li})) {
    close_in_scope(token.tag, token.tag == Li ? tags::list_item_scope : tags::default_scope);
    return;
  }
  if (token.is_end(tags::headings)) {
    if (const auto index = open_.find_in_scope(tags::headings)) open_.pop_to_size(*index);
    return;
  }
  switch (token.tag) {
    case Template: return close_template();
    case Form: return end_form();
    case Body:
    case Html:
      if (!open_.has_in_scope(Body)) return;
      mode_ = Mode::AfterBody;
      must_reprocess_ = token.tag == Html;
      return;
    case P:
      if (!open_.has_in_scope(P, tags::button_scope)) insert_implied(P);
      return close_paragraph();
    case Applet:
    case Marquee:
    case Object:
      if (close_in_scope(token.tag)) clear_to_marker();
      return;
    case Br:
      token.kind = Kind::StartTag;
      token.attributes.clear();
      return start_inline(token);
    default: return end_other(token);
  }
}

void TreeBuilder::end_form() {
  if (open_.has(Template)) {
    close_in_scope(Form);
    return;
  }
  const std::optional<size_t> index = open_.index_of(form_.Release());
  if (!index || !open_.is_in_scope(*index)) return;
  open_.pop_implied();
  open_.remove(*index);
}

void TreeBuilder::end_other(const Token& token) {
  if (token.tag != Other && !open_.has(token.tag)) return;
  for (size_t index = open_.size(); index-- > 0;) {
    if (open_[index].element->is_html(token.name)) return open_.pop_to_size(index);
    if (tags::special.contains(open_[index].tag)) return;
  }
}

void TreeBuilder::close_paragraph() { close_in_scope(P, tags::button_scope); }

bool TreeBuilder::close_in_scope(Tag tag, TagSet scope) {
  if (!open_.has_in_scope(tag, scope)) return false;
  open_.pop_through(tag);
  return true;
}

}  // namespace skiff::web::parsing
