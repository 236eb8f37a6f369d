#include "base/strings.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/input/rich_text/formatting.h"
#include "engine/web/input/rich_text/typing.h"

namespace skiff::web::rich_text {
namespace {

struct PendingFormats final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, caret); }

  BoundaryPoint caret;
  std::vector<std::string_view> tags;
};

// The tags that have the same effect.
std::string_view family_of(std::string_view tag) {
  if (tag == "b") return "b strong";
  if (tag == "i") return "i em";
  return tag == "strike" ? "strike s" : tag;
}

Element* ancestor_among(Node& node, std::string_view tags, const Element& host) {
  for (Element* at = node.is_element() ? node.as_element() : node.parent_element(); at && at != &host;
       at = at->parent_element())
    if (has_token(tags, at->local_name())) return at;
  return nullptr;
}

bool is_formatted(Node& node, std::string_view tag, const Element& host) {
  Element* element = node.is_element() ? node.as_element() : node.parent_element();
  const css::StylePtr style = element ? css::computed_style_of(*element) : nullptr;
  if (style && tag == "b") return style->number(css::Property::font_weight) >= 600;
  if (style && tag == "i") return !(*style)[css::Property::font_style].is("normal"_atom);
  return ancestor_among(node, family_of(tag), host) != nullptr;
}

// The Text nodes that have a selected character.
void collect_texts(const Range& range, js::RootedVector<Text>& texts) {
  Node& root = range.common_ancestor_container();
  for (Node* node = &root; node; node = next_in_tree(*node, &root))
    if (node->is_text() && range.start().compare({node, node_length(*node)}) < 0 &&
        range.end().compare({node, 0}) > 0 && has_content(*node))
      texts.push_back(static_cast<Text*>(node));
}

// Splits the selected text from the rest, calls `change` for each node of it, and selects it again.
bool change_texts(Element& host, const auto& change) {
  Range* range = selected_range(host);
  js::RootedVector<Text> texts;
  if (range && !range->collapsed()) collect_texts(*range, texts);
  if (texts.empty()) return false;
  const BoundaryPoint start = range->start();
  const BoundaryPoint end = range->end();
  if (end.node == texts.back() && end.offset < node_length(*end.node))
    std::ignore = texts.back()->split_text(end.offset);
  if (start.node == texts.front() && start.offset > 0)
    texts.front() = texts.front()->split_text(start.offset).value_or(texts.front());
  for (Text* text : texts)
    if (text->parent_node()) change(*text);
  select({texts.front(), 0}, {texts.back(), texts.back()->length()});
  return true;
}

Element& wrap(Text& text, std::string_view tag) {
  Element& wrapper = *create_html_element(text.document(), Atom(tag));
  text.parent_node()->insert_node(wrapper, &text);
  wrapper.insert_node(text);
  return wrapper;
}

// Moves what is beside `node` into copies of its parent.
void split_around(Node& node) {
  Node& parent = *node.parent_node();
  for (const bool is_after : {false, true}) {
    const auto outermost = [&] { return is_after ? parent.last_child() : parent.first_child(); };
    if (outermost() == &node || !parent.parent_node()) continue;
    Node& copy = *parent.clone(node.document(), false);
    while (outermost() && outermost() != &node)
      copy.insert_node(*outermost(), is_after ? copy.first_child() : nullptr);
    parent.parent_node()->insert_node(copy, is_after ? parent.next_sibling() : &parent);
  }
}

void lift_out_of(Text& text, std::string_view tags, const Element& host) {
  while (Element* ancestor = ancestor_among(text, tags, host)) {
    for (Node* at = &text; at != ancestor && at->parent_node(); at = at->parent_node()) split_around(*at);
    unwrap(*ancestor);
  }
}

void add_format(Text& text, std::string_view tag) {
  Node* previous = text.previous_sibling();
  if (previous && previous->is_html(Atom(tag)))
    previous->insert_node(text);
  else
    wrap(text, tag);
}

void remove_format(Text& text, std::string_view tag, const Element& host) {
  lift_out_of(text, family_of(tag), host);
  // A heading is bold by its style.
  if (is_formatted(text, tag, host))
    wrap(text, "span")
        .set_attribute("style"_atom, tag == "b" ? "font-weight: normal;" : "font-style: normal;");
}

PendingFormats& pending_formats(Element& host, const Range& range) {
  auto& pending = host.supplement<PendingFormats>();
  if (std::exchange(pending.caret, range.start()) != range.start()) pending.tags.clear();
  return pending;
}

}  // namespace

bool has_format(Element& host, std::string_view tag) {
  const Range* range = selected_range(host);
  if (!range) return false;
  if (range->collapsed())
    return is_formatted(range->start_container(), tag, host) !=
           std::ranges::contains(pending_formats(host, *range).tags, tag);
  js::RootedVector<Text> texts;
  collect_texts(*range, texts);
  return !texts.empty() &&
         std::ranges::all_of(texts, [&](Text* text) { return is_formatted(*text, tag, host); });
}

bool toggle_format(Element& host, std::string_view tag) {
  if (const Range* range = selected_range(host); range && range->collapsed()) {
    std::vector<std::string_view>& tags = pending_formats(host, *range).tags;
    if (std::erase(tags, tag) == 0) tags.push_back(Atom(tag).view());
    return true;
  }
  const bool removes = has_format(host, tag);
  return change_texts(host, [&](Text& text) {
    if (removes)
      remove_format(text, tag, host);
    else if (!is_formatted(text, tag, host))
      add_format(text, tag);
  });
}

std::vector<std::string_view> take_pending_formats(Element& host) {
  const Range* range = host.find_supplement<PendingFormats>() ? selected_range(host) : nullptr;
  return range ? std::exchange(pending_formats(host, *range).tags, {}) : std::vector<std::string_view>();
}

bool remove_formats(Element& host) {
  return change_texts(host, [&host](Text& text) {
    lift_out_of(text, "b strong i em u s strike sub sup font span code small big mark", host);
  });
}

bool create_link(Element& host, std::string_view url) {
  const Range* range = url.empty() ? nullptr : selected_range(host);
  if (!range) return false;
  if (range->collapsed()) {
    Text& label = *js::make<Text>(host.document(), std::string(url));
    if (!insert_node(host, label)) return false;
    select({&label, 0}, {&label, label.length()});
  }
  return change_texts(host, [&](Text& text) {
    lift_out_of(text, "a", host);
    wrap(text, "a").set_attribute("href"_atom, std::string(url));
  });
}

bool remove_links(Element& host) {
  return change_texts(host, [&host](Text& text) { lift_out_of(text, "a", host); });
}

}  // namespace skiff::web::rich_text
