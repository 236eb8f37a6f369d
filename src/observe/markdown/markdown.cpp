#include "observe/markdown/markdown.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/controls.h"
#include "observe/markdown/block_writer.h"
#include "observe/markdown/inline_writer.h"
#include "observe/markdown/table.h"

namespace skiff::observe {
namespace {

// The bytes of an embedded image tell a reader nothing.
std::string shorten_data_url(std::string url) {
  constexpr size_t max_bytes = 100;
  if (url.size() <= max_bytes || !url.starts_with("data:")) return url;
  return concat(url.substr(0, std::min(url.find(',') + 1, max_bytes)), "...");
}

bool is_preformatted(Tag tag) { return is_any(tag, {Tag::Pre, Tag::Listing, Tag::Xmp, Tag::Plaintext}); }

std::string_view code_language(const Snapshot& page, NodeIndex pre) {
  const NodeIndex code = find_child(page, pre, [&](NodeIndex at) { return page[at].tag == Tag::Code; });
  for (const NodeIndex index : {pre, code}) {
    if (index == no_node) continue;
    for (const std::string_view name : split_on_whitespace(page.attribute(index, "class")))
      if (name.starts_with("language-") && !name.contains('`')) return name.substr(name.find('-') + 1);
  }
  return {};
}

class MarkdownWriter {
 public:
  MarkdownWriter(const Snapshot& page, NodeIndex root, const NodeSet& dropped, bool with_frames)
      : page_(page),
        root_(root),
        dropped_(dropped),
        with_frames_(with_frames),
        is_cloaked_(is_cloaked(page)) {}

  std::string run() {
    walk(
        page_, root_, [this](NodeIndex index) { return enter(index); },
        [this](NodeIndex index) { leave(index); });
    end_paragraph();
    return blocks_.take();
  }

 private:
  // What to undo when an element ends.
  enum class Construct : uint8_t { Emphasis, Code, Link, Heading, Quote, List, Item, Table, Cell, OneLine };
  struct Open {
    NodeIndex node;
    Construct construct;
  };
  struct List {
    bool is_ordered = false;
    int64_t next_number = 1;
    int64_t step = 1;
    size_t output_before = 0;
  };

  bool is_invisible(NodeIndex index) const { return page_[index].invisible && !is_cloaked_; }

  bool is_shown(NodeIndex index) const {
    if (page_[index].unrendered || (dropped_[index] && index != root_)) return false;
    if (page_[index].kind != NodeKind::Document) return true;
    return with_frames_ || index == root_ || page_[index].parent == root_;
  }

  bool enter(NodeIndex index) {
    if (!is_shown(index)) return false;
    const Node& node = page_[index];
    if (node.kind == NodeKind::Text) {
      if (!is_invisible(index)) line_.add_text(node.text);
      return false;
    }
    separate(index);
    if (write_leaf(index)) {
      separate(index);
      return false;
    }
    open_table_part(index);
    if (!one_line_depth_) open_block(index);
    open_inline(index);
    return true;
  }

  void leave(NodeIndex index) {
    for (; !open_.empty() && open_.back().node == index; open_.pop_back()) close(open_.back());
    separate(index);
  }

  void separate(NodeIndex index) {
    const Node& node = page_[index];
    // A checkbox stays with its label, even in a flex row.
    if (node.display == Display::Block && !line_.is_only_checkbox()) end_paragraph();
    // Controls have edges of their own; other inline blocks are often single letters of a word.
    if (node.display == Display::InlineBlock && default_display(node.tag) != Display::Inline)
      line_.add_space();
  }

  void end_paragraph() {
    if (one_line_depth_)
      line_.add_space();
    else if (!line_.empty())
      blocks_.add(line_.take(InlineContext::Paragraph));
  }

  void push(NodeIndex index, Construct construct) {
    open_.push_back({index, construct});
    if (construct == Construct::Heading || construct == Construct::Cell || construct == Construct::OneLine)
      ++one_line_depth_;
  }

  // Writes an element whose children are not walked, if this is one.
  bool write_leaf(NodeIndex index) {
    const Node& node = page_[index];
    if (is_preformatted(node.tag) && !one_line_depth_) {
      write_code_block(index);
      return true;
    }
    if (!is_any(node.tag, {Tag::Br, Tag::Hr, Tag::Img, Tag::Input, Tag::Textarea, Tag::Select})) return false;
    if (node.tag == Tag::Br) {
      one_line_depth_ ? line_.add_space() : line_.add_line_break();
    } else if (is_invisible(index)) {
      return true;
    } else if (node.tag == Tag::Hr) {
      if (!one_line_depth_) add_separate_block("---");
    } else if (node.tag == Tag::Img) {
      write_image(index);
    } else {
      write_control(index);
    }
    return true;
  }

  void add_separate_block(std::string_view block) {
    end_paragraph();
    blocks_.require_blank_line();
    blocks_.add(block);
    blocks_.require_blank_line();
  }

  void write_image(NodeIndex index) {
    const std::string_view alt = page_.attribute(index, "alt");
    std::string_view source = trim(page_.attribute(index, "src"));
    if (source.empty()) {
      const std::string_view candidates = trim(page_.attribute(index, "srcset"));
      source = candidates.substr(0, candidates.find_first_of(" \t\n"));
      if (source.ends_with(',')) source.remove_suffix(1);
    }
    if (source.empty())
      line_.add_text(alt);
    else
      line_.add_image(alt, shorten_data_url(absolute_url(page_, index, source)));
  }

  void write_control(NodeIndex index) {
    const std::string_view type = input_type(page_, index);
    if (is_checkable_type(type)) {
      line_.add_markup(page_[index].checked ? "[x]" : "[ ]");
      line_.add_space();
    } else if (is_button_type(type)) {
      line_.add_text(button_input_label(page_, index));
    } else if (page_[index].tag == Tag::Select) {
      for (const Option& option : select_options(page_, index))
        if (option.selected) line_.add_text(concat(option.text, ' '));
    } else if (type == "password") {
      if (const std::string mask = control_value(page_, index).value_or(""); !mask.empty())
        line_.add_markup(mask);
    } else if (!is_one_of(type, {"hidden", "range", "color"})) {
      line_.add_text(control_value(page_, index).value_or(""));
    }
  }

  void write_code_block(NodeIndex pre) {
    std::string code;
    const auto end_line = [&](NodeIndex index) {
      if (page_[index].display == Display::Block && !code.empty() && !code.ends_with('\n')) code += '\n';
    };
    const auto enter = [&](NodeIndex index) {
      if (!is_shown(index)) return false;
      if (page_[index].kind == NodeKind::Text && !is_invisible(index)) code += page_[index].text;
      if (page_[index].tag == Tag::Br) code += '\n';
      end_line(index);
      return true;
    };
    walk(page_, pre, enter, end_line);
    if (trim(code).empty()) return;
    while (code.ends_with('\n')) code.pop_back();
    const std::string fence(std::max<size_t>(3, longest_backtick_run(code) + 1), '`');
    end_paragraph();
    blocks_.add(concat(fence, code_language(page_, pre), '\n', code, '\n', fence));
  }

  void open_table_part(NodeIndex index) {
    const TablePart part = table_part(page_, index);
    if (part == TablePart::None || one_line_depth_) return;
    if (part == TablePart::Table && !table_ && is_data_table(page_, index)) {
      table_.emplace();
      push(index, Construct::Table);
    } else if (part == TablePart::Row && table_) {
      table_->add_row();
    } else if (part == TablePart::Cell && table_) {
      end_paragraph();
      push(index, Construct::Cell);
    }
  }

  void open_block(NodeIndex index) {
    const Tag tag = page_[index].tag;
    if (is_heading(tag)) {
      end_paragraph();
      push(index, Construct::Heading);
      if (index == linked_heading_) open_link(index);
    } else if (tag == Tag::Blockquote) {
      end_paragraph();
      blocks_.open_quote();
      push(index, Construct::Quote);
    } else if (is_any(tag, {Tag::Ul, Tag::Ol, Tag::Menu, Tag::Dir})) {
      open_list(index);
    } else if (tag == Tag::Li) {
      open_item(index);
    }
  }

  int64_t number_attribute(NodeIndex index, std::string_view name, int64_t fallback) const {
    const auto number = parse_integer(trim(page_.attribute(index, name)));
    return number && *number >= 0 && *number < 1'000'000'000 ? *number : fallback;
  }

  void open_list(NodeIndex index) {
    end_paragraph();
    List list{.is_ordered = page_[index].tag == Tag::Ol, .output_before = blocks_.size()};
    if (page_.has_attribute(index, "reversed")) {
      list.step = -1;
      list.next_number = 0;
      for (NodeIndex child = index + 1; child < page_[index].end; child = page_[child].end)
        list.next_number += page_[child].tag == Tag::Li ? 1 : 0;
    }
    list.next_number = number_attribute(index, "start", list.next_number);
    lists_.push_back(list);
    push(index, Construct::List);
  }

  void open_item(NodeIndex index) {
    end_paragraph();
    std::string marker = "- ";
    if (!lists_.empty() && lists_.back().is_ordered) {
      List& list = lists_.back();
      const int64_t number = std::max<int64_t>(0, number_attribute(index, "value", list.next_number));
      marker = concat(number, ". ");
      list.next_number = number + list.step;
    }
    blocks_.open_item(std::move(marker), !lists_.empty() && blocks_.size() > lists_.front().output_before);
    push(index, Construct::Item);
  }

  void open_inline(NodeIndex index) {
    const Tag tag = page_[index].tag;
    if (is_any(tag, {Tag::B, Tag::Strong})) {
      open_emphasis(index, "**", bold_);
    } else if (is_any(tag, {Tag::I, Tag::Em})) {
      open_emphasis(index, "*", italic_);
    } else if (is_any(tag, {Tag::S, Tag::Del, Tag::Strike})) {
      open_emphasis(index, "~~", struck_);
    } else if (is_any(tag, {Tag::Code, Tag::Kbd, Tag::Samp, Tag::Tt}) || is_preformatted(tag)) {
      line_.open_code();
      push(index, Construct::Code);
    } else if (tag == Tag::A && page_.has_attribute(index, "href") && !is_inside(link_, index)) {
      enter_link(index);
    }
  }

  bool is_inside(NodeIndex ancestor, NodeIndex index) const {
    return ancestor != no_node && contains(page_, ancestor, index);
  }

  void open_emphasis(NodeIndex index, std::string_view marker, NodeIndex& outermost) {
    if (is_inside(outermost, index)) return;
    outermost = index;
    line_.open_emphasis(marker);
    push(index, Construct::Emphasis);
  }

  // A markdown link cannot hold blocks. One around a heading moves into the heading, one around a list, a
  // table or code covers its first paragraph, and any other is put on one line.
  void enter_link(NodeIndex index) {
    link_ = index;
    link_url_ = shorten_data_url(absolute_url(page_, index, page_.attribute(index, "href")));
    if (link_url_.starts_with("javascript:")) return;
    bool has_structure = false;
    for (NodeIndex at = index + 1; at < page_[index].end && !one_line_depth_; ++at) {
      if (page_[at].unrendered || is_invisible(at) || dropped_[at]) continue;
      if (is_heading(page_[at].tag)) {
        linked_heading_ = at;
        return;
      }
      has_structure |= is_any(page_[at].tag, {Tag::Li, Tag::Table, Tag::Pre});
    }
    if (!has_structure) push(index, Construct::OneLine);
    open_link(index);
  }

  void open_link(NodeIndex index) {
    line_.open_link(link_url_);
    push(index, Construct::Link);
  }

  // A link with nothing to read, such as an icon, goes by its label.
  void close_link() {
    for (const std::string_view label : {"aria-label", "title"})
      if (line_.span_is_blank() && !is_invisible(link_)) line_.add_text(page_.attribute(link_, label));
    line_.close_span();
  }

  void close(const Open& open) {
    switch (open.construct) {
      case Construct::Emphasis: line_.close_span(); break;
      case Construct::Code: line_.close_code(); break;
      case Construct::Link: close_link(); break;
      case Construct::OneLine: --one_line_depth_; break;
      case Construct::Heading: close_heading(page_[open.node].tag); break;
      case Construct::List: lists_.pop_back(); break;
      case Construct::Quote:
      case Construct::Item:
        end_paragraph();
        blocks_.close_container();
        break;
      case Construct::Cell:
      case Construct::Table: close_table_part(open); break;
    }
  }

  void close_heading(Tag tag) {
    --one_line_depth_;
    if (line_.empty()) return;
    const size_t level = static_cast<size_t>(tag) - static_cast<size_t>(Tag::H1) + 1;
    blocks_.add(concat(std::string(level, '#'), ' ', line_.take(InlineContext::Heading)));
  }

  void close_table_part(const Open& open) {
    if (!table_) return;
    if (open.construct == Construct::Table) {
      add_separate_block(table_->render());
      table_.reset();
      return;
    }
    --one_line_depth_;
    table_->add_cell(line_.take(InlineContext::Cell), page_.attribute(open.node, "colspan"),
                     page_.attribute(open.node, "rowspan"));
  }

  const Snapshot& page_;
  NodeIndex root_;
  const NodeSet& dropped_;
  bool with_frames_;
  bool is_cloaked_;

  InlineWriter line_;
  BlockWriter blocks_;
  std::vector<Open> open_;
  std::vector<List> lists_;
  std::optional<PipeTable> table_;
  // Headings, cells and links are one line, in which blocks are set apart by spaces.
  size_t one_line_depth_ = 0;
  NodeIndex bold_ = no_node, italic_ = no_node, struck_ = no_node;
  NodeIndex link_ = no_node, linked_heading_ = no_node;
  std::string link_url_;
};

}  // namespace

std::string to_markdown(const Snapshot& page, NodeIndex root, const NodeSet& dropped, bool with_frames) {
  return MarkdownWriter(page, root, dropped, with_frames).run();
}

}  // namespace skiff::observe
