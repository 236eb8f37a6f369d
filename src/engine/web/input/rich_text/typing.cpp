#include "engine/web/input/rich_text/typing.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/input/rich_text/formatting.h"
#include "engine/web/layout/text/white_space.h"

namespace skiff::web::rich_text {
namespace {

constexpr char16_t no_break_space = 0xA0;

// Spaces that would collapse become no-break ones, and those that need not be turn back.
void balance_spaces(Text& text, uint32_t start, uint32_t end) {
  const css::StylePtr style =
      text.parent_element() ? css::computed_style_of(*text.parent_element()) : nullptr;
  if (!style || layout::WhiteSpace::of(*style).keeps_spaces) return;
  const std::u16string units = to_utf16(text.data());
  const auto is_space = [&units](size_t at) {
    return at < units.size() && (units[at] == u' ' || units[at] == no_break_space);
  };
  while (is_space(size_t{start} - 1)) --start;
  while (is_space(end)) ++end;
  std::u16string balanced = units.substr(start, end - start);
  for (size_t at = start, run = 0; at < end; ++at) {
    run = is_space(at) ? run + 1 : 0;
    const bool is_at_edge = at == 0 || at + 1 == units.size();
    const bool is_alone = run == 1 && !is_space(at + 1);
    if (run > 0) balanced[at - start] = is_at_edge || (run % 2 == 1 && !is_alone) ? no_break_space : u' ';
  }
  if (balanced != units.substr(start, end - start))
    std::ignore = text.replace_data(start, end - start, from_utf16(balanced));
}

// Removes a node, and the ancestors that it leaves empty, short of `limit`.
void prune(Node* node, const Node& limit) {
  while (node && node->parent_node() && !node->contains(&limit) && !has_content(*node))
    std::exchange(node, node->parent_node())->remove_from_parent();
}

void remove_placeholder_at(Element& host, const BoundaryPoint& caret) {
  Node* next = child_at(*caret.node, caret.offset);
  if (next && is_placeholder(*next, host)) next->remove_from_parent();
}

// After a deletion across blocks, what is left of the last line joins the first.
void join_lines(Element& host, const BoundaryPoint& caret, Element& first, Element& last) {
  Node* holder = child_holding(last, &first);
  js::RootedVector<Node> line;
  for (Node* node = holder ? holder->next_sibling() : last.first_child(); node && !is_block(*node);
       node = node->next_sibling())
    line.push_back(node);
  if (!line.empty() && is_placeholder(*line.back(), host)) {
    line.back()->remove_from_parent();
    line.pop_back();
  }
  if (!line.empty()) remove_placeholder_at(host, caret);
  Node* before = child_holding(first, &last);
  for (Node* node : line) first.insert_node(*node, before);
  prune(&last, first);
}

void delete_range(Element& host, Range& range) {
  Element& first = block_of(range.start_container(), host);
  Element& last = block_of(range.end_container(), host);
  // A live range, which follows what happens around it.
  Range& caret = *js::make<Range>(range.start(), range.start());
  if (!range.delete_contents()) return;
  if (&first != &last && !last.is_html("td"_atom) && !last.is_html("th"_atom))
    join_lines(host, caret.start(), first, last);
  prune(&caret.start_container(), first);
  const BoundaryPoint at = caret.start();
  if (at.node->is_text()) balance_spaces(static_cast<Text&>(*at.node), at.offset, at.offset);
  const bool is_empty = !has_content(first);
  keep_open(first);
  select(is_empty ? edge_of(first, Direction::Backward) : at);
}

// A caret in place of the selection.
Range* clear_selection(Element& host) {
  Range* range = selected_range(host);
  if (!range || range->collapsed()) return range;
  delete_selection(host);
  return selected_range(host);
}

void insert_run(Element& host, std::string_view run) {
  Range* caret = clear_selection(host);
  if (!caret || run.empty()) return;
  BoundaryPoint at = caret->start();
  const std::vector<std::string_view> formats = take_pending_formats(host);
  if (!at.node->is_text()) {
    remove_placeholder_at(host, at);
    Node* text = at.offset > 0 ? child_at(*at.node, at.offset - 1) : nullptr;
    if (!text || !text->is_text())
      at.node->insert_node(*(text = js::make<Text>(host.document(), "")), child_at(*at.node, at.offset));
    at = {text, node_length(*text)};
  }
  auto& text = static_cast<Text&>(*at.node);
  const BoundaryPoint end{&text, static_cast<uint32_t>(at.offset + utf16_length(run))};
  if (!text.insert_data(at.offset, run)) return;
  balance_spaces(text, at.offset, end.offset);
  select(formats.empty() ? end : at, end);
  for (const std::string_view format : formats) toggle_format(host, format);
  if (Range* typed = formats.empty() ? nullptr : selected_range(host)) select(typed->end());
}

Element* new_paragraph(Document& document) {
  return create_html_element(document, document.supplement<ParagraphTag>().name);
}

// Enter in an empty last item ends the list.
bool leave_list(Element& item, Element& host) {
  Element* list = item.parent_element();
  if (!item.is_html("li"_atom) || &item == &host || list == &host || next_element_sibling(item) ||
      !item.descendant_text().empty())
    return false;
  Element& paragraph = *new_paragraph(host.document());
  list->parent_node()->insert_node(paragraph, list->next_sibling());
  item.remove_from_parent();
  prune(list, host);
  keep_open(paragraph);
  select({&paragraph, 0});
  return true;
}

}  // namespace

bool insert_text(Element& host, std::string_view text) {
  if (text.empty()) return delete_selection(host);
  const std::vector<std::string_view> lines = split(text, '\n');
  for (const std::string_view& line : lines) {
    if (&line != &lines.front()) insert_paragraph(host);
    insert_run(host, line);
  }
  return true;
}

bool insert_node(Element& host, Node& node) {
  Range* caret = clear_selection(host);
  Node* last = node.is_fragment() ? node.last_child() : &node;
  if (!caret || !last) return false;
  remove_placeholder_at(host, caret->start());
  if (!caret->insert_node(node) || !last->parent_node()) return false;
  for (Node* beside : {last->next_sibling(), &caret->start_container()})
    if (beside && beside->is_text() && node_length(*beside) == 0) beside->remove_from_parent();
  select({last->parent_node(), last->index() + 1});
  return true;
}

bool insert_line_break(Element& host) {
  Element& line_break = *create_html_element(host.document(), "br"_atom);
  if (!insert_node(host, line_break)) return false;
  if (is_placeholder(line_break, host))
    line_break.parent_node()->insert_node(*line_break.clone(host.document(), false),
                                          line_break.next_sibling());
  return true;
}

bool insert_paragraph(Element& host) {
  Range* caret = clear_selection(host);
  if (!caret) return false;
  Element& block = block_of(caret->start_container(), host);
  if (content_editable(host) == "plaintext-only" || !is_block(block) ||
      is_one_of(block.local_name(), {"pre", "td", "th"}))
    return insert_line_break(host);
  if (leave_list(block, host)) return true;

  // The host itself is never split: the rest of its line moves to a block inside it.
  Node* stop = nullptr;
  if (&block == &host) {
    stop = caret->start_container().is_text() || &caret->start_container() != &host
               ? child_holding(host, &caret->start_container())
               : child_at(host, caret->start_offset());
    while (stop && !is_block(*stop)) stop = stop->next_sibling();
  }
  const bool is_at_end = !step(block, caret->start(), {Direction::Forward, Stride::Character});
  Range& tail =
      *js::make<Range>(caret->start(), BoundaryPoint{&block, stop ? stop->index() : node_length(block)});
  DocumentFragment* rest = tail.extract_contents().value_or(nullptr);
  if (!rest || !block.parent_node()) return false;

  const bool is_heading = has_token("h1 h2 h3 h4 h5 h6", block.local_name());
  Element& next = &block == &host || (is_heading && is_at_end)
                      ? *new_paragraph(host.document())
                      : *block.clone(host.document(), false)->as_element();
  next.remove_attribute("id"_atom);
  next.insert_node(*rest);
  if (&block != &host) {
    block.parent_node()->insert_node(next, block.next_sibling());
    keep_open(block);
  } else {
    if (!has_content(host)) host.replace_all(new_paragraph(host.document()));
    if (Element* first = first_element_child(host); first && is_block(*first)) keep_open(*first);
    host.insert_node(next, stop);
  }
  keep_open(next);
  select(edge_of(next, Direction::Backward));
  return true;
}

bool delete_selection(Element& host, std::optional<Reach> reach) {
  Range* selected = selected_range(host);
  if (!selected) return false;
  BoundaryPoint start = selected->start();
  BoundaryPoint end = selected->end();
  if (start == end && reach)
    (reach->direction == Direction::Forward ? end : start) = step(host, start, *reach).value_or(start);
  if (start == end) return false;
  // With everything selected, the first block stays for what is typed next.
  if (start == BoundaryPoint{&host, 0} && host.first_child() && is_block(*host.first_child()))
    start = edge_of(*host.first_child(), Direction::Backward);
  delete_range(host, *js::make<Range>(start, start.compare(end) > 0 ? start : end));
  return true;
}

}  // namespace skiff::web::rich_text
