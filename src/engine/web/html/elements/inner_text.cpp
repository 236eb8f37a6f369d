#include "engine/web/html/elements/inner_text.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

namespace {

bool is_named(const Node& node, std::string_view names) {
  return node.is_html_element() && has_token(names, node.as_element()->local_name());
}

bool is_hidden_itself(const Node& node) {
  const Element* parent = node.parent_element();
  if (parent && parent->is_html("details"_atom) && !parent->has_attribute("open"_atom) &&
      find_child(*parent, "summary"_atom) != &node)
    return true;
  if (!node.is_html_element()) return false;
  if (node.as_element()->has_state(ElementState::PopoverOpen)) return false;
  return node.as_element()->has_attribute("hidden"_atom) ||
         node.as_element()->has_attribute("popover"_atom) ||
         (node.is_html("dialog"_atom) && !node.as_element()->has_attribute("open"_atom)) ||
         is_named(node, "head script style template noscript title datalist rp");
}

size_t line_breaks_around(const Node& node) {
  if (node.is_html("p"_atom)) return 2;
  return is_named(
             node,
             "div li h1 h2 h3 h4 h5 h6 ul ol address article aside blockquote body caption center dd details "
             "dialog dl dt fieldset figcaption figure footer form header hgroup hr legend main menu nav "
             "optgroup option pre search section summary table tr")
             ? 1
             : 0;
}

class TextCollector {
 public:
  explicit TextCollector(const Element& root) {
    for (const Element* at = &root; at; at = at->parent_element())
      preformatted_ += is_preformatted(*at) ? 1 : 0;
    for (const Node* node = root.first_child(); node;) {
      const bool descends = enter(*node);
      if (descends && node->first_child()) {
        node = node->first_child();
        continue;
      }
      if (descends) leave(*node);
      for (; !node->next_sibling() && node->parent_node() != &root; leave(*node)) node = node->parent_node();
      node = node->next_sibling();
    }
  }

  std::string take() && { return std::move(text_); }

 private:
  static bool is_preformatted(const Node& node) { return is_named(node, "pre listing xmp plaintext"); }

  bool enter(const Node& node) {
    if (is_hidden_itself(node) || is_named(node, "textarea iframe canvas video audio")) return false;
    if (node.is_text()) add_text(static_cast<const Text&>(node).data());
    if (node.is_html("br"_atom)) add_separator('\n');
    breaks_ = std::max(breaks_, line_breaks_around(node));
    preformatted_ += is_preformatted(node) ? 1 : 0;
    return true;
  }

  void leave(const Node& node) {
    if (is_named(node, "td th") && next_element_sibling(node)) add_separator('\t');
    breaks_ = std::max(breaks_, line_breaks_around(node));
    preformatted_ -= is_preformatted(node) ? 1 : 0;
  }

  void add_text(std::string_view data) {
    for (const char c : data) {
      if (preformatted_ == 0 && is_ascii_whitespace(c))
        has_space_ = true;
      else
        add(c);
    }
  }

  void add_separator(char separator) {
    has_space_ = false;
    add(separator);
  }

  void add(char c) {
    if (!text_.empty()) text_.append(breaks_, '\n');
    if (has_space_ && !text_.empty() && !is_ascii_whitespace(text_.back())) text_ += ' ';
    text_ += c;
    breaks_ = 0;
    has_space_ = false;
  }

  std::string text_;
  size_t breaks_ = 0;
  int preformatted_ = 0;
  bool has_space_ = false;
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

bool is_rendered_by_default(const Element& element) {
  const Node* node = &element;
  for (; node && node->is_element(); node = flat_parent(*node))
    if (is_hidden_itself(*node)) return false;
  return node && node->is_document() && node->document().window();
}

std::string inner_text(const Element& element) {
  return is_rendered_by_default(element) ? TextCollector(element).take() : element.descendant_text();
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
