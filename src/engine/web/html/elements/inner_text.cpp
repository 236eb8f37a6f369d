#include "engine/web/html/elements/inner_text.h"

#include "base/strings.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/geometry/element_geometry.h"
#include "engine/web/layout/text/white_space.h"

namespace skiff::web {

namespace {

using css::Property;

// Null for what is not rendered.
const css::ComputedStyle* style_of(const Node* node) {
  const css::ElementRendering* rendering =
      node && node->is_element() ? css::rendering_of(*node->as_element()) : nullptr;
  return rendering && rendering->style->display() != "none"_atom ? rendering->style.get() : nullptr;
}

bool is_visible(const css::ComputedStyle& style) { return style[Property::visibility].is("visible"_atom); }

bool is_atomic(const Node& node) {
  return node.is_html_element() &&
         is_one_of(node.as_element()->local_name(),
                   {"img", "input", "textarea", "iframe", "canvas", "video", "audio"});
}

size_t line_breaks_around(const Node& node, const css::ComputedStyle& style) {
  if (!is_visible(style)) return 0;
  if (node.is_html("p"_atom)) return 2;
  const std::string_view display = style.display();
  if (display.starts_with("table-")) return display == "table-caption" || display == "table-row" ? 1 : 0;
  return display.contains("inline") || display.starts_with("ruby") || display == "contents" ? 0 : 1;
}

bool has_later_cell(const Node& cell) {
  for (const Element* next = next_element_sibling(cell); next; next = next_element_sibling(*next))
    if (style_of(next) && style_of(next)->display() == "table-cell"_atom) return true;
  return false;
}

class TextCollector {
 public:
  explicit TextCollector(const Element& root) {
    if (!is_atomic(root)) add_children(root);
  }

  std::string take() && { return std::move(text_); }

 private:
  // Recursion is as deep as the styled tree, which the style engine bounds.
  void add_children(const Element& parent) {
    if ((*style_of(&parent))[Property::content_visibility].is("hidden"_atom)) return;
    const bool hides_text = parent.is_html("details"_atom) && !parent.has_attribute("open"_atom);
    for (const Node& node : children_of(parent)) {
      if (node.is_text() && !hides_text) add_text(static_cast<const Text&>(node));
      if (const css::ComputedStyle* style = style_of(&node)) add_element(*node.as_element(), *style);
    }
  }

  void add_element(const Element& element, const css::ComputedStyle& style) {
    if (element.is_html("br"_atom)) return is_visible(style) ? add_separator('\n') : void();
    const size_t breaks = line_breaks_around(element, style);
    const bool is_inline_block =
        breaks == 0 && (is_atomic(element) || style.display().view().starts_with("inline-"));
    breaks_ = std::max(breaks_, breaks);
    if (is_inline_block) flush_space();
    if (!is_atomic(element)) add_children(element);
    if (is_inline_block) {
      has_space_ = false;
      is_at_line_start_ = false;
    }
    if (style.display() == "table-cell"_atom && is_visible(style) && has_later_cell(element))
      add_separator('\t');
    breaks_ = std::max(breaks_, breaks);
  }

  void add_text(const Text& text) {
    const css::ComputedStyle* style = style_of(flat_parent(text));
    if (!style || !is_visible(*style)) return;
    const layout::WhiteSpace mode = layout::WhiteSpace::of(*style);
    for (const char c : layout::apply_text_transform(text.data(), style->keyword(Property::text_transform))) {
      if (c == '\n' && mode.keeps_newlines)
        add_separator(c);
      else if (!mode.keeps_spaces && is_ascii_whitespace(c))
        has_space_ = true;
      else
        add(c);
    }
  }

  // A space shows only between two things on one line.
  void flush_space() {
    if (std::exchange(has_space_, false) && !is_at_line_start_ && breaks_ == 0) text_ += ' ';
    is_at_line_start_ = true;
  }

  void add_separator(char separator) {
    has_space_ = false;
    add(separator);
    is_at_line_start_ = true;
  }

  void add(char c) {
    flush_space();
    if (!text_.empty()) text_.append(breaks_, '\n');
    text_ += c;
    breaks_ = 0;
    is_at_line_start_ = false;
  }

  std::string text_;
  size_t breaks_ = 0;
  bool has_space_ = false;
  bool is_at_line_start_ = true;
};

// https://html.spec.whatwg.org/#rendered-text-fragment
DocumentFragment* to_fragment(Document& document, std::string_view text) {
  auto* fragment = js::make<DocumentFragment>(document);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (line.empty())
      fragment->insert_node(*create_html_element(document, "br"_atom));
    else
      fragment->insert_node(*js::make<Text>(document, std::string(line)));
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::max<size_t>(line.size(), 1));
  }
  return fragment;
}

void merge_with_next_text(Node* node) {
  if (!node || !node->is_text() || !node->next_sibling() || !node->next_sibling()->is_text()) return;
  auto& next = static_cast<Text&>(*node->next_sibling());
  static_cast<Text*>(node)->append_data(next.data());
  next.remove_from_parent();
}

}  // namespace

std::string inner_text(Element& element) {
  return is_being_rendered(element) ? TextCollector(element).take() : element.descendant_text();
}

void set_inner_text(Element& element, std::string_view text) {
  element.replace_all(to_fragment(element.document(), text));
}

Result<void> set_outer_text(Element& element, std::string_view text) {
  if (!element.parent_node()) return fail(DomError::NoModificationAllowed, "the element has no parent");
  Node* previous = element.previous_sibling();
  const Node* next = element.next_sibling();
  DocumentFragment* fragment = to_fragment(element.document(), text);
  if (!fragment->has_child_nodes()) fragment->insert_node(*js::make<Text>(element.document(), ""));
  TRY(element.parent_node()->replace_child(*fragment, element));
  if (next) merge_with_next_text(next->previous_sibling());
  merge_with_next_text(previous);
  return {};
}

}  // namespace skiff::web
