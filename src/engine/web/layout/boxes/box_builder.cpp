#include "engine/web/layout/boxes/box_builder.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/text.h"
#include "engine/web/layout/boxes/anonymous_boxes.h"
#include "engine/web/layout/boxes/box_traits.h"
#include "engine/web/layout/boxes/embedded_content.h"
#include "engine/web/layout/boxes/generated_content.h"
#include "engine/web/layout/boxes/table_grid.h"

namespace skiff::web::layout {
namespace {

using Source = Box::Source;

bool take_marks(Node& node) {
  bool was_marked = false;
  for (const Dirty mark : {Dirty::Layout, Dirty::Boxes, Dirty::DescendantLayout}) {
    was_marked |= node.is_dirty(mark);
    node.clear_dirty(mark);
  }
  return was_marked;
}

Box* make_text(Node* node, Element& owner, Source source, WhiteSpace mode) {
  Box* box = js::make<Box>(node, &owner, source);
  box->rendering = css::rendering_of(owner);
  box->kind = BoxKind::Text;
  box->is_inline_level = true;
  box->white_space = mode;
  return box;
}

void add_text(Box& parent, Box& box, std::string_view text) {
  box.text = apply_text_transform(collapse_white_space(text, box.white_space),
                                  box.style().keyword(Property::text_transform));
  parent.children.emplace_back(&box);
}

void add_text_node(Box& parent, Element& owner, Text& text) {
  const WhiteSpace mode = WhiteSpace::of(*css::rendering_of(owner)->style);
  const bool follows_inline = parent.kind == BoxKind::Inline ||
                              (!parent.children.empty() && (parent.children.back()->is_inline_level ||
                                                            !parent.children.back()->is_in_flow()));
  if (text.data().empty() || (!follows_inline && !mode.keeps_newlines && trim(text.data()).empty()))
    return text.set_render_data(nullptr);
  Box* box = make_text(&text, owner, Source::Element, mode);
  text.set_render_data(box);
  add_text(parent, *box, text.data());
}

void add_shown_text(Box& box, const ShownText& shown) {
  Box* text = make_text(nullptr, *box.element, Source::Element, box.white_space);
  if (shown.is_placeholder && !shown.text.empty())
    text->own_style = css::computed_style_of(*box.element, css::PseudoElement::Placeholder);
  // An empty field still has a line, and so a baseline.
  const bool needs_line = shown.text.empty() && box.centers_content;
  add_text(box, *text, needs_line ? "\u200B" : shown.text);
}

void add_marker(Box& box) {
  if (box.style().display() != "list-item"_atom || box.kind != BoxKind::Flow) return;
  box.has_counters = is_numbered(box.style());
  if (box[Property::list_style_type].is("none"_atom)) return;
  Box* marker = make_text(nullptr, *box.element, Source::Marker, {true, false, false});
  marker->own_style = box.is_pseudo_element() ? std::make_shared<ComputedStyle>(box.style()) : nullptr;
  marker->text = marker_text(box.style(), 1);
  marker->has_counters = box.has_counters;
  marker->parent = &box;
  if (box[Property::list_style_position].is("inside"_atom))
    box.children.emplace_back(marker);
  else
    box.marker = marker;
}

void finish(Box& box) {
  add_anonymous_boxes(box);
  read_children_traits(box);
  if (box.kind == BoxKind::Table) build_table_grid(box);
}

void add_pseudo_element(Box& parent, Element& owner, Source source) {
  css::ElementRendering* rendering = css::rendering_of(owner);
  if (!(source == Source::Before ? rendering->before : rendering->after)) return;
  Box* box = js::make<Box>(nullptr, &owner, source);
  box->rendering = rendering;
  read_traits(*box);
  Box* text = make_text(nullptr, owner, source, box->white_space);
  text->has_counters = shows_counters(box->style());
  const std::string content = plain_content(box->style());
  if (text->has_counters || !content.empty()) add_text(*box, *text, content);
  finish(*box);
  parent.children.emplace_back(box);
}

Box* update_element(Element& element);

// Recursion is as deep as the styled tree, which the style engine bounds.
void add_contents(Box& parent, Element& element) {
  add_pseudo_element(parent, element, Source::Before);
  const bool hides_text = element.is_html("details"_atom) && !element.has_attribute("open"_atom);
  for (Node* node = flat_first_child(element); node; node = flat_next_sibling(*node)) {
    if (node->is_text() && !hides_text) add_text_node(parent, element, static_cast<Text&>(*node));
    Element* child = node->as_element();
    css::ElementRendering* rendering = child ? css::rendering_of(*child) : nullptr;
    if (!rendering) continue;
    const Atom display = rendering->style->display();
    if (display == "none"_atom || display == "contents"_atom) {
      rendering->box = nullptr;
      if (display == "contents"_atom) add_contents(parent, *child);
    } else {
      parent.children.emplace_back(update_element(*child));
    }
  }
  add_pseudo_element(parent, element, Source::After);
}

Box* update_element(Element& element) {
  Box* box = box_of(element);
  // The body's `overflow` depends on the root's.
  if (!take_marks(element) && box && !element.is_html("body"_atom)) return box;
  if (!box) {
    box = js::make<Box>(&element, &element, Source::Element);
    box->rendering = css::rendering_of(element);
    box->rendering->box = box;
  }
  box->forget_layout();
  box->children.clear();
  box->marker = nullptr;
  box->table_grid = nullptr;
  read_traits(*box);
  if (!box->is_cell) box->collapsed_border.reset();
  if (box->kind == BoxKind::Replaced || box->kind == BoxKind::LineBreak) return box;

  if (const std::optional<ShownText> shown = text_shown_by(*box)) {
    add_shown_text(*box, *shown);
  } else if (box->kind == BoxKind::Inline || !(*box)[Property::content_visibility].is("hidden"_atom)) {
    add_marker(*box);
    add_contents(*box, element);
  }
  finish(*box);
  return box;
}

}  // namespace

Box* update_boxes(Document& document) {
  take_marks(document);
  Element* root = document.document_element();
  if (!root || !css::rendering_of(*root) || css::rendering_of(*root)->style->display() == "none"_atom)
    return nullptr;
  Box* box = update_element(*root);
  update_counters(*box);
  return box;
}

}  // namespace skiff::web::layout
