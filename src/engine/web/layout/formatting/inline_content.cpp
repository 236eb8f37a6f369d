#include "engine/web/layout/formatting/inline_content.h"

#include "engine/web/layout/text/segmentation.h"

namespace skiff::web::layout {
namespace {

using Kind = Piece::Kind;

class Collector {
 public:
  InlineContent run(Box& block) {
    add_children(block);
    breaks_ = find_line_breaks(paragraph_);
    levels_ = find_bidi_levels(paragraph_, block.is_rtl);
    content_.has_bidi = !levels_.empty();
    content_.pieces.reserve(runs_.size() + paragraph_.size() / 3);
    for (const Run& run : runs_) {
      if (run.kind == Kind::Word)
        cut_text(run);
      else
        add_other(run);
    }
    return std::move(content_);
  }

 private:
  // A box's share of the paragraph.
  struct Run {
    Kind kind;
    Box* box;
    size_t position;
    uint32_t start = 0;
  };

  void add_run(Kind kind, Box& box, std::string_view text = {}, uint32_t start = 0) {
    runs_.push_back({kind, &box, paragraph_.size(), start});
    paragraph_ += text;
  }

  void add_children(Box& parent) {
    for (Box* child : parent.children) {
      if (child->kind == BoxKind::Text) {
        add_text(*child);
      } else if (!child->is_in_flow()) {
        add_run(child->is_floating ? Kind::Float : Kind::OutOfFlow, *child);
      } else if (child->kind == BoxKind::Inline) {
        add_inline(*child);
      } else {
        follows_space_ = child->kind == BoxKind::LineBreak;
        add_run(follows_space_ ? Kind::Break : Kind::Atomic, *child, follows_space_ ? "\n" : "*");
      }
    }
  }

  void add_inline(Box& box) {
    const bool isolates = box.is_rtl != box.parent->is_rtl && !box[Property::unicode_bidi].is("normal"_atom);
    add_run(Kind::Open, box, isolates ? (box.is_rtl ? "\u2067" : "\u2066") : "");
    add_children(box);
    add_run(Kind::Close, box, isolates ? "\u2069" : "");
  }

  void add_text(Box& box) {
    const bool collapses = !box.white_space.keeps_spaces;
    const uint32_t start = collapses && follows_space_ && box.text.starts_with(' ') ? 1 : 0;
    if (start == box.text.size()) return;
    add_run(Kind::Word, box, std::string_view(box.text).substr(start), start);
    follows_space_ = box.text.ends_with('\n') || (collapses && box.text.ends_with(' '));
  }

  uint8_t level_at(size_t position) const {
    return levels_.empty() ? 0 : levels_[std::min(position, levels_.size() - 1)];
  }

  // A line that begins with this piece also takes the start edges just before it.
  void push(Piece piece) {
    std::vector<Piece>& pieces = content_.pieces;
    size_t first = pieces.size();
    while (piece.can_start_line && first > 0 && pieces[first - 1].kind == Kind::Open) --first;
    if (first < pieces.size()) pieces[first].can_start_line = std::exchange(piece.can_start_line, false);
    pieces.push_back(piece);
  }

  void add_other(const Run& run) {
    Piece piece{.kind = run.kind, .bidi_level = level_at(run.position), .box = run.box};
    if (run.kind == Kind::Atomic) {
      const bool wraps = run.box->parent->white_space.wraps;
      piece.can_start_line = previous_wraps_ || (wraps && !ends_with_space_);
      must_allow_break_ = previous_wraps_ = wraps;
      ends_with_space_ = false;
    } else if (run.kind == Kind::Open && run.box->element->is_html("wbr"_atom)) {
      must_allow_break_ = true;
    }
    push(piece);
  }

  void cut_text(const Run& run) {
    const std::string_view text = run.box->text;
    const ComputedStyle& style = run.box->style();
    const Font font(style);
    const WhiteSpace mode = run.box->white_space;
    const bool breaks_all = mode.wraps && (style[Property::word_break].is("break-all"_atom) ||
                                           style[Property::line_break].is("anywhere"_atom));
    const size_t shift = run.position - run.start;
    for (size_t at = run.start, end = 0; at < text.size(); at = end) {
      const Kind kind = kind_of(text[at]);
      end = kind == Kind::Word && breaks_all ? end_of_character(text, at) : at + 1;
      while ((kind == Kind::Space || (kind == Kind::Word && !breaks_all)) && end < text.size() &&
             kind_of(text[end]) == kind && !breaks_[end + shift] &&
             level_at(end + shift) == level_at(at + shift))
        ++end;
      const bool can_start_line =
          kind == Kind::Word &&
          (must_allow_break_ || (previous_wraps_ && (breaks_all || breaks_[at + shift])));
      float width =
          kind == Kind::Break ? 0 : font.width_of(kind == Kind::Tab ? " " : text.substr(at, end - at));
      if (kind == Kind::Space) width += font.space_kerning(text, at);
      push({kind, can_start_line, level_at(at + shift), run.box, static_cast<uint32_t>(at),
            static_cast<uint32_t>(end), width});
      must_allow_break_ &= kind != Kind::Word;
      previous_wraps_ = mode.wraps;
      ends_with_space_ = kind == Kind::Space;
    }
  }

  static Kind kind_of(char c) {
    if (c == ' ') return Kind::Space;
    if (c == '\t') return Kind::Tab;
    return c == '\n' ? Kind::Break : Kind::Word;
  }

  std::string paragraph_;
  std::vector<Run> runs_;
  bool follows_space_ = true;

  std::vector<bool> breaks_;
  std::vector<uint8_t> levels_;
  InlineContent content_;
  bool previous_wraps_ = false;
  bool must_allow_break_ = false;
  bool ends_with_space_ = false;
};

}  // namespace

std::shared_ptr<const InlineContent> inline_content_of(Box& block) {
  if (!block.inline_content) block.inline_content = std::make_shared<InlineContent>(Collector().run(block));
  return block.inline_content;
}

}  // namespace skiff::web::layout
