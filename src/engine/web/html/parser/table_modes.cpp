#include "base/strings.h"
#include "engine/web/html/parser/tree_builder.h"

// https://html.spec.whatwg.org/#parsing-main-intable, and the modes for a table's parts.
namespace skiff::web::parsing {

using enum Tag;
using tags::cells;
using tags::table_parts;
using tags::table_scope;
using tags::table_sections;

void TreeBuilder::in_table(Token& token) {
  if (token.kind == Kind::Text && open_.top_is(tags::table_structure | Template)) {
    original_mode_ = mode_;
    return reprocess_in(Mode::InTableText);
  }
  if (token.is_start(Table) || token.is_end(Table)) {
    if (!close_in_scope(Table, table_scope)) return;
    must_reprocess_ = token.kind == Kind::StartTag;
    return reset_mode();
  }
  if (token.is_start({Style, Script, Template}) || token.is_end(Template)) return in_head(token);
  if (token.kind == Kind::Comment || token.kind == Kind::Doctype || token.kind == Kind::End)
    return in_body(token);
  if (token.is_end(table_parts | TagSet{Body, Html})) return;
  if (token.kind != Kind::StartTag || !table_start_tag(token)) foster_parent(token);
}

// False for a tag that has no place in a table.
bool TreeBuilder::table_start_tag(Token& token) {
  if (token.tag == Form) {
    if (form_ || open_.has(Template)) return true;
    form_ = &insert_element(token);
    open_.pop();
    return true;
  }
  if (token.tag == Input && equals_ignoring_case(token.attribute_or_empty("type"_atom), "hidden")) {
    insert_void(token);
    return true;
  }
  if (!token.is_start(table_parts)) return false;

  open_.pop_until(table_scope);
  must_reprocess_ = token.is_start(cells | TagSet{Tr, Col});
  if (must_reprocess_)
    insert_implied(token.tag == Col ? Colgroup : Tbody);
  else
    insert_element(token);
  if (token.tag == Caption) push_marker();
  reset_mode();
  return true;
}

void TreeBuilder::foster_parent(Token& token) {
  foster_parenting_ = true;
  in_body(token);
  foster_parenting_ = false;
}

void TreeBuilder::in_table_text(Token& token) {
  if (token.kind == Kind::Text) {
    table_text_ += token.text;
    return;
  }
  std::erase(table_text_, '\0');
  if (trim(table_text_).empty()) {
    insert_text(table_text_);
  } else {
    Token text{.kind = Kind::Text, .text = table_text_};
    foster_parent(text);
  }
  table_text_.clear();
  reprocess_in(original_mode_);
}

void TreeBuilder::in_caption(Token& token) {
  if (token.is_start(table_parts) || token.is_end({Caption, Table})) {
    if (!close_in_scope(Caption, table_scope)) return;
    clear_to_marker();
    mode_ = Mode::InTable;
    must_reprocess_ = !token.is_end(Caption);
  } else if (!token.is_end(table_parts | TagSet{Body, Html})) {
    in_body(token);
  }
}

void TreeBuilder::in_column_group(Token& token) {
  if (handle_filler(token) || token.is_end(Col)) return;
  if (token.is_start(Col)) return insert_void(token);
  if (token.is_start(Template) || token.is_end(Template)) return in_head(token);
  if (token.kind == Kind::End) return in_body(token);
  if (open_.top_is(Colgroup)) {
    open_.pop();
    mode_ = Mode::InTable;
    must_reprocess_ = !token.is_end(Colgroup);
  } else if (token.kind == Kind::Text) {
    // Only this character is ignored: whitespace may follow.
    token.text.remove_prefix(1);
    must_reprocess_ = true;
  }
}

void TreeBuilder::in_table_body(Token& token) {
  constexpr TagSet context = table_sections | TagSet{Template, Html};
  if (token.is_start(cells | Tr)) {
    open_.pop_until(context);
    must_reprocess_ = token.tag != Tr;
    if (must_reprocess_)
      insert_implied(Tr);
    else
      insert_element(token);
    mode_ = Mode::InRow;
  } else if (token.is_start(table_parts) || token.is_end(table_sections | Table)) {
    const bool is_own_end = token.is_end(table_sections);
    if (!open_.find_in_scope(is_own_end ? token.tag : table_sections, table_scope)) return;
    open_.pop_through(context);
    mode_ = Mode::InTable;
    must_reprocess_ = !is_own_end;
  } else {
    in_table(token);
  }
}

void TreeBuilder::in_row(Token& token) {
  if (token.is_start(cells)) {
    open_.pop_until({Tr, Template, Html});
    insert_element(token);
    mode_ = Mode::InCell;
    push_marker();
  } else if (token.is_start(table_parts) || token.is_end(tags::table_structure)) {
    if (token.is_end(table_sections) && !open_.has_in_scope(token.tag, table_scope)) return;
    if (!close_in_scope(Tr, table_scope)) return;
    mode_ = Mode::InTableBody;
    must_reprocess_ = !token.is_end(Tr);
  } else {
    in_table(token);
  }
}

void TreeBuilder::in_cell(Token& token) {
  if (token.is_start(table_parts) || token.is_end(cells | tags::table_structure)) {
    if (!open_.find_in_scope(token.kind == Kind::EndTag ? token.tag : cells, table_scope)) return;
    open_.pop_through(cells);
    clear_to_marker();
    mode_ = Mode::InRow;
    must_reprocess_ = !token.is_end(cells);
  } else if (!token.is_end(table_parts | TagSet{Body, Html})) {
    in_body(token);
  }
}

}  // namespace skiff::web::parsing
