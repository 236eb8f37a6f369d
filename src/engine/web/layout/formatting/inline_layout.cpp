#include "engine/web/layout/formatting/inline_layout.h"

#include "engine/web/layout/formatting/layout_box.h"
#include "engine/web/layout/formatting/line_box.h"
#include "engine/web/layout/text/segmentation.h"

namespace skiff::web::layout {
namespace {

using Kind = Piece::Kind;

float edge_width(const Piece& piece, const ContainingBlock& containing) {
  const Sizer sizer(*piece.box, containing);
  const Edges edges = sizer.frame() + sizer.margin;
  return (piece.kind == Kind::Open) != piece.box->is_rtl ? edges.left : edges.right;
}

float tab_width(const Piece& tab, float position) {
  const Value& size = (*tab.box)[Property::tab_size];
  const float stop = snap(size.is(css::Unit::Number) ? size.number * tab.width : size.number);
  return stop > 0 ? stop - std::fmod(position, stop) : 0;
}

bool breaks_anywhere(const Box& text) {
  return text.white_space.wraps && (text[Property::overflow_wrap].is("anywhere"_atom) ||
                                    text[Property::word_break].is("break-word"_atom));
}

bool breaks_on_overflow(const Box& text) {
  return breaks_anywhere(text) ||
         (text.white_space.wraps && text[Property::overflow_wrap].is("break-word"_atom));
}

float indent_of(const Box& block, std::optional<float> width) {
  if (block.is_alternative_text) return broken_image_size;
  const bool starts_parent = !block.is_anonymous() || block.parent->children.front() == &block;
  return starts_parent ? resolve(block[Property::text_indent], width).value_or(0) : 0;
}

class LineBreaker {
 public:
  LineBreaker(Box& block, float top, const ContainingBlock& inner, Floats& floats, FragmentBuilder& builder)
      : block_(block),
        content_(inline_content_of(block)),
        pieces_(content_->pieces),
        inner_(inner),
        floats_(floats),
        builder_(builder),
        lines_(block, inner, content_->has_bidi, builder),
        indent_(indent_of(block, inner.width)),
        y_(top) {}

  float run() {
    const Value& clamp = block_[Property::webkit_line_clamp];
    const bool clamps =
        clamp.kind == Value::Kind::Numeric && block_[Property::webkit_box_orient].is("vertical"_atom);
    std::optional<float> clamped_bottom;
    for (int count = 0; next_ < pieces_.size();) {
      fill_line();
      if (place_line() && ++count == clamp.number && clamps) clamped_bottom = y_;
    }
    return clamped_bottom.value_or(y_);
  }

 private:
  float room() const { return band_.width() - indent_ + fit_tolerance; }
  void find_band() { band_ = floats_.band_at(y_, lines_.least_height()); }

  LinePiece measure(Piece piece) {
    FragmentPtr atomic;
    if (piece.kind == Kind::Open || piece.kind == Kind::Close) {
      piece.width = edge_width(piece, inner_);
    } else if (piece.kind == Kind::Tab) {
      piece.width = tab_width(piece, width_);
    } else if (piece.kind == Kind::Atomic) {
      const Sizer sizer(*piece.box, inner_);
      atomic = layout_box(*piece.box, {sizer.used_width(*inner_.width, false), inner_});
      piece.width = atomic->size.width + sizer.margin.horizontal();
    } else if (piece.kind == Kind::Word && piece.start < resume_at_ && next_ == split_piece_) {
      piece.start = resume_at_;
      piece.width = remaining_width_;
    }
    return {piece, std::move(atomic)};
  }

  void add_float(Box& box) {
    // The line may go back to an earlier break and meet it again.
    if (next_ < floats_seen_until_) return;
    floats_seen_until_ = next_ + 1;
    const Sizer sizer(box, inner_);
    const float width = sizer.used_width(*inner_.width, false) + sizer.margin.horizontal();
    if (!waiting_floats_.empty() || (width_ > 0 && width_ - trailing_space() + width > room()))
      return waiting_floats_.push_back(&box);
    floats_.place(box, y_, inner_, builder_);
    find_band();
  }

  float trailing_space() const { return !line_.empty() && line_.back().hangs() ? line_.back().width : 0; }

  // Takes as many characters of a word as fit. False if the whole word has to stay.
  bool split_word(LinePiece word, bool is_first) {
    const std::string_view text = std::string_view(word.box->text).substr(0, word.end);
    const Font font(word.box->style());
    size_t end = word.start;
    float width = 0;
    while (end < text.size()) {
      const size_t next = end_of_character(text, end);
      const float more = font.width_of(text.substr(end, next - end));
      if (width_ + width + more > room() && (end > word.start || !is_first)) break;
      width += more;
      end = next;
    }
    if (end == text.size()) return false;
    split_piece_ = next_;
    resume_at_ = word.end = end;
    remaining_width_ = word.width - width;
    word.width = width;
    if (end > word.start) line_.push_back(word);
    return true;
  }

  void fill_line() {
    line_.clear();
    width_ = 0;
    find_band();
    // The last place where the line could end: the next piece, and how many it would hold.
    std::optional<std::pair<size_t, size_t>> last_break;
    for (bool has_content = false; next_ < pieces_.size(); ++next_) {
      const Piece& source = pieces_[next_];
      if (source.can_start_line && has_content) last_break = {next_, line_.size()};
      if (source.kind == Kind::Float) add_float(*source.box);
      if (source.kind == Kind::Float || (source.is_collapsible() && !has_content)) continue;
      LinePiece piece = measure(source);
      const bool can_overflow =
          piece.width > 0 && !piece.hangs() && !(piece.kind == Kind::Close && trailing_space() > 0);
      while (can_overflow && !last_break && band_.next_top && block_.white_space.wraps &&
             width_ + piece.width > room()) {
        y_ = *band_.next_top;
        find_band();
      }
      if (can_overflow && width_ + piece.width > room()) {
        if (last_break) {
          next_ = last_break->first;
          return line_.resize(last_break->second);
        }
        if (piece.kind == Kind::Word && breaks_on_overflow(*piece.box) && split_word(piece, !has_content))
          return;
      }
      has_content |= piece.kind <= Kind::Tab || piece.kind == Kind::Atomic;
      width_ += piece.width;
      line_.push_back(std::move(piece));
      if (source.kind == Kind::Break) return take_closing_edges();
    }
  }

  void take_closing_edges() {
    for (++next_; next_ < pieces_.size() && pieces_[next_].kind == Kind::Close; ++next_)
      line_.push_back(measure(pieces_[next_]));
  }

  // False if the line is empty, and so takes no room.
  bool place_line() {
    const auto forced = std::ranges::find(line_, Kind::Break, &Piece::kind);
    const Box* line_break = forced == line_.end() ? nullptr : forced->box;
    const float left = band_.left + (block_.is_rtl ? 0 : indent_);
    const std::optional<float> height =
        lines_.add_line(line_, {left, y_}, band_.width() - indent_, line_break || next_ == pieces_.size());
    y_ += height.value_or(0);
    if (height) indent_ = 0;
    for (Box* box : std::exchange(waiting_floats_, {})) floats_.place(*box, y_, inner_, builder_);
    if (line_break && line_break->kind == BoxKind::LineBreak)
      y_ = std::max(y_, floats_.clearance(line_break->style().keyword(Property::clear)));
    return height.has_value();
  }

  Box& block_;
  const std::shared_ptr<const InlineContent> content_;
  const std::vector<Piece>& pieces_;
  const ContainingBlock& inner_;
  Floats& floats_;
  FragmentBuilder& builder_;
  LineBoxes lines_;
  float indent_;
  float y_;
  size_t next_ = 0;

  std::vector<LinePiece> line_;
  float width_ = 0;
  Floats::Band band_{};
  std::vector<Box*> waiting_floats_;
  size_t floats_seen_until_ = 0;

  // What is left of a word that the last line split.
  size_t split_piece_ = 0;
  uint32_t resume_at_ = 0;
  float remaining_width_ = 0;
};

// The widest of the stretches that something cuts content into.
struct WidestStretch {
  float widest = 0;
  float width = 0;
  float trailing_space = 0;

  void add(float more) {
    width += more;
    trailing_space = 0;
  }
  void add_space(float more) {
    if (width == 0) return;
    width += more;
    trailing_space += more;
  }
  void cut() {
    widest = std::max(widest, snap_up(width - trailing_space));
    width = trailing_space = 0;
  }
};

}  // namespace

float layout_lines(Box& block, float top, const ContainingBlock& inner, Floats& floats,
                   FragmentBuilder& builder) {
  return LineBreaker(block, top, inner, floats, builder).run();
}

WidthRange inline_content_widths(Box& block) {
  const ContainingBlock containing = containing_block_for_measuring(block);
  WidestStretch min{.width = indent_of(block, 0)};
  WidestStretch max = min;
  for (const Piece& piece : inline_content_of(block)->pieces) {
    if (piece.can_start_line || piece.kind == Kind::Break) min.cut();
    if (piece.kind == Kind::Break) {
      max.cut();
    } else if (piece.hangs()) {
      min.add_space(piece.width);
      piece.is_collapsible() ? max.add_space(piece.width) : max.add(piece.width);
    } else if (piece.kind == Kind::Open || piece.kind == Kind::Close) {
      const float width = edge_width(piece, containing);
      min.width += width;
      max.width += width;
    } else if (piece.kind == Kind::Float) {
      const WidthRange own = Sizer(*piece.box, containing).contribution();
      if (!(*piece.box)[Property::clear].is("none"_atom)) max.cut();
      min.widest = std::max(min.widest, own.min);
      max.width += own.max;
    } else if (piece.kind == Kind::Atomic) {
      const WidthRange own = Sizer(*piece.box, containing).contribution();
      min.add(own.min);
      max.add(own.max);
    } else if (piece.kind != Kind::OutOfFlow) {
      const float width = piece.kind == Kind::Tab ? tab_width(piece, max.width) : piece.width;
      min.add(breaks_anywhere(*piece.box) ? std::min(width, piece.box->style().font_size()) : width);
      max.add(width);
    }
  }
  min.cut();
  max.cut();
  return {min.widest, max.widest};
}

}  // namespace skiff::web::layout
