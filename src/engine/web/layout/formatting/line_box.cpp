#include "engine/web/layout/formatting/line_box.h"

#include "engine/web/dom/document.h"

namespace skiff::web::layout {

using Kind = Piece::Kind;

// A piece, a run of one box's text, or an inline box with what it holds on this line.
struct LineBoxes::Item : LinePiece {
  std::vector<Item> children;
  bool has_start = false;
  bool has_end = false;
  LineExtent extent;
  // Of its baseline, above its parent's.
  float raise = 0;
  // Its baseline's distance from the line's top, if `vertical-align` is `top` or `bottom`.
  std::optional<float> fixed_baseline;
};

namespace {

std::shared_ptr<Fragment> make_text(Box& box, uint32_t start, uint32_t end, float width) {
  const FontMetrics metrics = Font(box.style()).metrics();
  auto fragment = std::make_shared<Fragment>();
  fragment->kind = Fragment::Kind::Text;
  fragment->box = &box;
  fragment->size = {std::max(0.F, snap_up(width)), metrics.height()};
  fragment->baseline = metrics.ascent;
  fragment->text = box.text.substr(start, end - start);
  fragment->text_start = start;
  return fragment;
}

bool is_content(const LinePiece& piece) {
  if (piece.kind == Kind::Open || piece.kind == Kind::Close) return piece.width != 0;
  return piece.kind != Kind::OutOfFlow;
}

// Removes collapsible spaces from the end, and returns the width of the others, which hang.
float trim_end(std::vector<LinePiece>& pieces) {
  float hanging = 0;
  for (size_t i = pieces.size(); i-- > 0;) {
    if (pieces[i].is_collapsible())
      pieces.erase(pieces.begin() + i);
    else if (pieces[i].hangs())
      hanging += pieces[i].width;
    else if (pieces[i].kind <= Kind::Tab || pieces[i].kind == Kind::Atomic)
      break;
  }
  return hanging;
}

// https://unicode.org/reports/tr9/#L2
template <class Item>
void reorder(std::vector<Item>& items) {
  if (items.empty()) return;
  for (int level = std::ranges::max_element(items, {}, &Item::bidi_level)->bidi_level; level > 0; --level) {
    const auto is_below = [level](const Item& item) { return item.bidi_level < level; };
    for (auto at = items.begin(); at != items.end();) {
      at = std::find_if_not(at, items.end(), is_below);
      const auto end = std::find_if(at, items.end(), is_below);
      std::reverse(at, end);
      at = end;
    }
  }
}

float raise_for(const Value& align, LineExtent own, const ComputedStyle& style, const ComputedStyle& parent) {
  if (align.is("baseline"_atom)) return 0;
  if (align.is("sub"_atom)) return -snap(parent.font_size() / 5 + 1);
  if (align.is("super"_atom)) return snap(parent.font_size() / 3 + 1);
  const FontMetrics metrics = Font(parent).metrics();
  if (align.is("middle"_atom)) return snap(metrics.x_height / 2 - (own.above - own.below) / 2);
  if (align.is("text-top"_atom)) return metrics.ascent - own.above;
  if (align.is("text-bottom"_atom)) return own.below - metrics.descent;
  if (align.is("-webkit-baseline-middle"_atom)) return snap((own.below - own.above) / 2);
  return resolve(align, line_height_of(style)).value_or(0);
}

}  // namespace

float line_height_of(const ComputedStyle& style) {
  const Value& value = style[Property::line_height];
  if (value.kind == Value::Kind::Keyword) return Font(style).metrics().line_spacing();
  return snap(value.is(css::Unit::Number) ? value.number * style.font_size() : value.number);
}

LineExtent strut_of(const ComputedStyle& style) {
  const FontMetrics metrics = Font(style).metrics();
  const float height = line_height_of(style);
  const float above = metrics.ascent + std::floor((height - metrics.height()) / 2);
  return {above, height - above};
}

std::optional<float> inline_baseline_of(const Fragment& fragment) {
  const Box& box = *fragment.box;
  if (box.kind != BoxKind::Flow || box.is_single_line_field) return fragment.baseline;
  if (box.is_scroll_container && !box.centers_content) return fragment.size.height + fragment.margin.bottom;
  if (box.centers_content && !fragment.last_baseline) return fragment.content_box().bottom();
  return fragment.last_baseline;
}

FragmentPtr make_text_fragment(Box& text) {
  return make_text(text, 0, text.text.size(), Font(text.style()).width_of(text.text));
}

LineBoxes::LineBoxes(Box& block, const ContainingBlock& inner, bool has_bidi, FragmentBuilder& builder)
    : block_(block), inner_(inner), has_bidi_(has_bidi), builder_(builder), strut_(strut_of(block.style())) {}

void LineBoxes::nest(Item& parent, std::span<const LinePiece> pieces, size_t& next, size_t depth) {
  std::vector<Item>& items = parent.children;
  if (depth < continued_.size()) {
    items.push_back({{{.kind = Kind::Open, .box = continued_[depth]}}});
    nest(items.back(), pieces, next, depth + 1);
  }
  continued_.clear();
  while (next < pieces.size() && !parent.has_end) {
    const LinePiece& piece = pieces[next++];
    const float width =
        piece.width + (piece.kind == Kind::Space ? space_stretch_ * (piece.end - piece.start) : 0);
    if (piece.kind == Kind::Close) {
      parent.has_end = true;
      parent.width += width;
      open_.pop_back();
    } else if (piece.kind <= Kind::Space && !items.empty() && items.back().kind <= Kind::Space &&
               items.back().box == piece.box && items.back().bidi_level == piece.bidi_level) {
      items.back().end = piece.end;
      items.back().width += width;
    } else {
      items.push_back({piece});
      items.back().width = width;
      if (piece.kind != Kind::Open) continue;
      items.back().has_start = true;
      open_.push_back(piece.box);
      nest(items.back(), pieces, next, depth + 1);
    }
  }
  for (const Item& item : items) parent.width += item.width;
  if (!has_bidi_ || items.empty()) return;
  parent.bidi_level = std::ranges::min_element(items, {}, &Item::bidi_level)->bidi_level;
  reorder(items);
}

LineExtent LineBoxes::extent_with_children(Item& item, LineExtent strut) {
  // https://quirks.spec.whatwg.org/#the-line-height-calculation-quirk
  const auto is_text = [&item](const Item& child) {
    return child.kind <= Kind::Tab || (child.kind == Kind::Break && item.children.size() == 1);
  };
  const bool has_strut = block_.element->document().quirks_mode() == QuirksMode::NoQuirks ||
                         std::ranges::any_of(item.children, is_text);
  LineExtent extent = has_strut ? strut : LineExtent();
  for (Item& child : item.children) {
    if (child.kind != Kind::Open && child.kind != Kind::Atomic) continue;
    const LineExtent own = align_vertically(child, item.box->style());
    extent.include(own, child.raise);
  }
  return extent;
}

LineExtent LineBoxes::align_vertically(Item& item, const ComputedStyle& parent) {
  const ComputedStyle& style = item.box->style();
  LineExtent own;
  if (item.atomic) {
    const Fragment& fragment = *item.atomic;
    own.above = fragment.margin.top +
                inline_baseline_of(fragment).value_or(fragment.size.height + fragment.margin.bottom);
    own.below = fragment.size.height + fragment.margin.vertical() - own.above;
  } else {
    own = strut_of(style);
  }
  item.extent = item.atomic ? own : extent_with_children(item, own);
  const Value& align = style[Property::vertical_align];
  if (align.is("top"_atom) || align.is("bottom"_atom)) {
    edge_aligned_.push_back(&item);
    return {};
  }
  item.raise = raise_for(align, own, style, parent);
  return item.extent;
}

// `top` comes as the baseline, and goes back as the fragment's top; both from the top of the line.
FragmentPtr LineBoxes::make_inline(Item& item, float& top) {
  Sizer sizer(*item.box, inner_);
  if (!(item.box->is_rtl ? item.has_end : item.has_start))
    sizer.margin.left = sizer.border.left = sizer.padding.left = 0;
  if (!(item.box->is_rtl ? item.has_start : item.has_end))
    sizer.margin.right = sizer.border.right = sizer.padding.right = 0;
  sizer.margin.top = sizer.margin.bottom = 0;
  const FontMetrics metrics =
      line_.height > 0 || item.width > 0 ? Font(item.box->style()).metrics() : FontMetrics();
  FragmentBuilder builder(sizer, Fragment::Kind::Inline);
  builder->baseline = sizer.frame().top + metrics.ascent;
  const float baseline = std::exchange(top, top - *builder->baseline);
  place_children(item, builder, {sizer.frame().left, baseline}, top);
  return builder.finish(
      {snap_up(item.width - sizer.margin.horizontal()), metrics.height() + sizer.frame().vertical()});
}

// `pen.y` and `parent_top` are from the top of the line.
void LineBoxes::place_children(Item& parent, FragmentBuilder& builder, Point pen, float parent_top) {
  for (Item& item : parent.children) {
    float top = item.fixed_baseline.value_or(pen.y - item.raise);
    if (item.kind == Kind::OutOfFlow) {
      const bool is_below = !item.box->was_inline() && &item != &parent.children.front();
      const bool is_at_pen = item.box->was_inline() || parent.box != &block_;
      builder.add_placeholder(*item.box,
                              {is_at_pen ? pen.x : line_.x, (is_below ? line_.height : 0) - parent_top,
                               is_at_pen ? 0 : line_.width, 0},
                              {block_.is_rtl ? 1.F : 0.F, 0});
      continue;
    }
    FragmentPtr fragment = item.atomic;
    if (item.kind == Kind::Atomic) {
      top += fragment->margin.top - item.extent.above;
    } else if (item.kind == Kind::Open) {
      fragment = make_inline(item, top);
    } else {
      auto text =
          make_text(*item.box, item.start, item.kind <= Kind::Space ? item.end : item.start, item.width);
      text->is_rtl = item.bidi_level % 2 == 1;
      text->space_stretch = space_stretch_;
      top -= *text->baseline;
      fragment = std::move(text);
    }
    const Point offset{snap_up(pen.x) + fragment->margin.left, top - parent_top};
    builder.add(std::move(fragment), offset, inner_);
    pen.x += item.width;
  }
}

Atom LineBoxes::text_align(bool is_last) const {
  const Atom align = block_.style().keyword(Property::text_align);
  if (!is_last) return align;
  const Atom last = block_.style().keyword(Property::text_align_last);
  if (last != "auto"_atom) return last;
  return align == "justify"_atom ? "start"_atom : align;
}

std::optional<float> LineBoxes::add_line(std::vector<LinePiece>& pieces, Point origin, float room,
                                         bool is_last) {
  const float hanging = trim_end(pieces);
  float free = room + (is_last ? 0 : hanging);
  float spaces = 0;
  for (const LinePiece& piece : pieces) {
    free -= piece.width;
    if (piece.kind == Kind::Space) spaces += piece.end - piece.start;
  }
  const std::string_view align = text_align(is_last);
  space_stretch_ = align == "justify" && free > 0 && spaces > 0 ? std::exchange(free, 0) / spaces : 0;
  float share = block_.is_rtl != (align == "end") ? 1 : 0;
  if (align.ends_with("left") || align.ends_with("right")) share = align.ends_with("right") ? 1 : 0;
  if (align.ends_with("center")) share = 0.5;
  if (free < 0) share = block_.is_rtl ? 1 : 0;

  Item root{{{.kind = Kind::Open, .box = &block_}}};
  size_t next = 0;
  continued_ = open_;
  nest(root, pieces, next, 0);

  edge_aligned_.clear();
  LineExtent extent = extent_with_children(root, strut_);
  const bool is_empty = std::ranges::none_of(pieces, is_content);
  if (is_empty || extent.above < -max_length / 2) extent = {0, 0};
  for (const Item* item : edge_aligned_) {
    const float lacking = is_empty ? 0 : std::max(0.F, item->extent.height() - extent.height());
    ((*item->box)[Property::vertical_align].is("top"_atom) ? extent.below : extent.above) += lacking;
  }
  for (Item* item : edge_aligned_) {
    if (item->extent.above < -max_length / 2) item->extent = {0, 0};
    const bool is_top = (*item->box)[Property::vertical_align].is("top"_atom);
    item->fixed_baseline = is_top ? item->extent.above : extent.height() - item->extent.below;
  }

  line_ = {origin.x, origin.y, room, extent.height()};
  place_children(root, builder_, {origin.x + snap(free * share), extent.above}, -origin.y);
  if (is_empty) return std::nullopt;
  builder_.note_baselines(extent.above, extent.above, origin.y);
  return extent.height();
}

}  // namespace skiff::web::layout
