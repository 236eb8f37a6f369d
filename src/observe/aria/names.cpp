#include "observe/aria/names.h"

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "observe/aria/states.h"
#include "observe/controls.h"

namespace skiff::observe {
namespace {

// Many elements may take their name from one huge one.
constexpr size_t max_name_bytes = 4096;
constexpr size_t max_visits = 5000;
constexpr size_t max_depth = 128;

bool is_blank(std::string_view text) { return trim(text).empty(); }

bool stands_apart(const Node& node) {
  return node.display == Display::Block || node.display == Display::InlineBlock || node.tag == Tag::Br;
}

std::string document_title(const Snapshot& page, NodeIndex document) {
  for (NodeIndex index = document; index < page[document].end; ++index)
    if (page[index].tag == Tag::Title && page[index].document == page[document].document &&
        !page[index].in_shadow_tree)
      return text_content(page, index);
  return {};
}

class NameBuilder {
 public:
  NameBuilder(const Snapshot& page, const Relations& relations, NodeIndex root)
      : page_(page), relations_(relations), root_(root), reads_hidden_(!is_visible(page[root])) {}

  Name run(bool from_content) {
    const NameSource source = add_element(root_, from_content);
    const std::string text = collapse_spaces(text_);
    const bool is_whole = !was_cut_ && text.size() <= max_name_bytes;
    return {std::string(truncate_utf8(text, max_name_bytes)), is_whole ? source : NameSource::Other};
  }

 private:
  // Whether `write` added anything but spaces.
  bool adds(auto write) {
    const size_t start = text_.size();
    write();
    return !is_blank(std::string_view(text_).substr(start));
  }

  bool add_words(std::string_view words) {
    if (is_blank(words)) return false;
    text_ += concat(' ', words, ' ');
    return true;
  }

  bool is_hidden(NodeIndex index) const {
    if (is_any(page_[index].tag, {Tag::Script, Tag::Style, Tag::Noscript, Tag::Template})) return true;
    return !reads_hidden_ && (page_[index].unrendered || is_aria_true(page_, index, "aria-hidden"));
  }

  void add_node(NodeIndex index) {
    was_cut_ |= depth_ == max_depth || ++visits_ > max_visits;
    if (was_cut_ || is_hidden(index) || (index == root_ && !in_reference_)) return;
    const Node& node = page_[index];
    const bool is_shown = reads_hidden_ || !node.invisible;
    if (node.kind == NodeKind::Text && is_shown) text_ += node.text;
    if (!is_element(node)) return;
    ++depth_;
    if (stands_apart(node)) text_ += ' ';
    if (is_shown && node.name != "slot")
      add_element(index, true);
    else
      add_children(index);
    if (stands_apart(node)) text_ += ' ';
    --depth_;
  }

  void add_children(NodeIndex parent) {
    for (NodeIndex child = parent + 1; child < page_[parent].end && !was_cut_; child = page_[child].end)
      if (relations_.owner_of(child) == no_node) add_node(child);
    for (const std::string_view id : split_on_whitespace(page_.attribute(parent, "aria-owns")))
      if (const NodeIndex owned = relations_.find_by_id(parent, id); relations_.owner_of(owned) == parent)
        add_node(owned);
  }

  // Something that the element points at. If that is hidden, all of it counts.
  void add_target(NodeIndex target) {
    if (target == no_node) return;
    const bool is_concealed = !is_visible(page_[target]) || is_aria_true(page_, target, "aria-hidden");
    const bool outer = std::exchange(reads_hidden_, is_concealed);
    text_ += ' ';
    add_node(target);
    reads_hidden_ = outer;
  }

  NameSource add_element(NodeIndex index, bool from_content) {
    if (!in_reference_ && adds([&] { add_references(index); })) return NameSource::Other;
    if (index != root_ && add_embedded_value(index)) return NameSource::Other;
    if (add_words(page_.attribute(index, "aria-label"))) return NameSource::Other;
    if (index == root_ && !in_reference_ && adds([&] { add_labels(index); })) return NameSource::Label;
    if (adds([&] { add_native_name(index); })) return NameSource::Other;
    if (from_content && adds([&] { add_children(index); })) return NameSource::Content;
    // An empty alt says that the picture is decoration.
    if (page_[index].tag == Tag::Img && page_.find_attribute(index, "alt") == "") return NameSource::Other;
    for (const std::string_view fallback : {"title", "placeholder", "aria-placeholder"})
      if (add_words(page_.attribute(index, fallback))) break;
    return NameSource::Other;
  }

  void add_references(NodeIndex index) {
    in_reference_ = true;
    for (const std::string_view id : split_on_whitespace(page_.attribute(index, "aria-labelledby")))
      add_target(relations_.find_by_id(index, id));
    in_reference_ = false;
  }

  void add_labels(NodeIndex index) {
    for (const NodeIndex label : relations_.labels_of(index)) add_target(label);
  }

  // A field inside another's label stands for its value.
  bool add_embedded_value(NodeIndex index) {
    if (page_[index].tag != Tag::Select) return add_words(value_of(page_, index));
    for (const Option& option : select_options(page_, index))
      if (option.selected) add_words(option.text);
    return true;
  }

  void add_child_named(NodeIndex parent, std::string_view name) {
    add_target(find_child(page_, parent, [&](NodeIndex at) { return page_[at].name == name; }));
  }

  void add_native_name(NodeIndex index) {
    switch (page_[index].tag) {
      case Tag::Img:
      case Tag::Area: add_words(page_.attribute(index, "alt")); break;
      case Tag::Option:
      case Tag::Optgroup: add_words(page_.attribute(index, "label")); break;
      case Tag::Input:
        if (is_button_type(input_type(page_, index))) add_words(button_input_label(page_, index));
        break;
      case Tag::Fieldset: add_child_named(index, "legend"); break;
      case Tag::Table: add_child_named(index, "caption"); break;
      default:
        if (page_[index].name_space == Namespace::Svg) add_child_named(index, "title");
    }
  }

  const Snapshot& page_;
  const Relations& relations_;
  NodeIndex root_;
  std::string text_;
  size_t depth_ = 0;
  size_t visits_ = 0;
  bool reads_hidden_;
  bool in_reference_ = false;
  bool was_cut_ = false;
};

}  // namespace

Name accessible_name(const Snapshot& page, const Relations& relations, NodeIndex index, bool from_content) {
  if (page[index].kind == NodeKind::Document) return {collapse_spaces(document_title(page, index))};
  if (!is_element(page[index])) return {collapse_spaces(page[index].text)};
  return NameBuilder(page, relations, index).run(from_content);
}

std::string visible_text(const Snapshot& page, NodeIndex index) {
  std::string text;
  const auto separate = [&](NodeIndex at) {
    if (stands_apart(page[at])) text += ' ';
  };
  const auto enter = [&](NodeIndex at) {
    if (page[at].kind == NodeKind::Text && is_visible(page[at])) text += page[at].text;
    if (!page[at].unrendered) separate(at);
    return !page[at].unrendered;
  };
  walk(page, index, enter, separate);
  return collapse_spaces(text);
}

}  // namespace skiff::observe
