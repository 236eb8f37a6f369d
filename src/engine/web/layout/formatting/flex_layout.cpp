// https://drafts.csswg.org/css-flexbox/#layout-algorithm

#include "engine/web/layout/formatting/alignment.h"
#include "engine/web/layout/formatting/flex_lengths.h"
#include "engine/web/layout/formatting/floats.h"
#include "engine/web/layout/formatting/layout_box.h"

namespace skiff::web::layout {
namespace {

bool is_row(const Box& box) {
  return box.style().keyword(Property::flex_direction).view().starts_with("row");
}
bool wraps(const Box& box) { return !box[Property::flex_wrap].is("nowrap"_atom); }

struct Item {
  Sizer sizer;
  Alignment alignment;
  FragmentPtr fragment;
  bool is_stretched = false;
  bool has_definite_basis = false;
  // Known before its height, in a column.
  float width = 0;
};

struct Line {
  size_t start = 0;
  size_t end = 0;
  float cross_size = 0;
  float baseline = 0;
};

class FlexLayout {
 public:
  FlexLayout(Box& box, const Constraints& constraints)
      : box_(box),
        constraints_(constraints),
        sizer_(box, constraints.containing),
        frame_(sizer_.frame()),
        inner_(sizer_.inner(constraints)),
        builder_(sizer_),
        is_row_(is_row(box)),
        wraps_(wraps(box)),
        is_reversed_(box.style().keyword(Property::flex_direction).view().ends_with("reverse")),
        main_start_flipped_(is_row_ && box.is_rtl),
        main_flipped_(main_start_flipped_ != is_reversed_),
        cross_start_flipped_(!is_row_ && box.is_rtl),
        cross_flipped_(cross_start_flipped_ != box[Property::flex_wrap].is("wrap-reverse"_atom)),
        main_gap_(gap(is_row_)),
        cross_gap_(gap(!is_row_)) {}

  FragmentPtr run() {
    for (Box* child : box_.children)
      if (!child->is_out_of_flow()) add_item(*child);
    const float longest = break_lines();
    const float main_size =
        is_row_ ? *inner_.width : sizer_.used_height(constraints_, longest) - frame_.vertical();
    float cross_total = lines_.empty() ? 0 : -cross_gap_;
    for (Line& line : lines_) {
      resolve_flexible_lengths(lengths_of(line), main_size - main_gap_ * (line.end - line.start - 1));
      measure_cross_size(line);
      cross_total += line.cross_size + cross_gap_;
    }
    const float height =
        is_row_ ? sizer_.used_height(constraints_, cross_total) : main_size + frame_.vertical();
    content_ = Rect{0, 0, constraints_.width, height}.inset(frame_);
    place_lines(cross_total);
    add_children();
    return builder_.finish({constraints_.width, height});
  }

 private:
  float gap(bool horizontal) const {
    return resolve(box_[horizontal ? Property::column_gap : Property::row_gap],
                   horizontal ? inner_.width : inner_.height)
        .value_or(0);
  }
  std::span<FlexLength> lengths_of(const Line& line) {
    return std::span(lengths_).subspan(line.start, line.end - line.start);
  }
  Property cross_margin(bool is_start) const {
    if (is_row_) return is_start ? Property::margin_top : Property::margin_bottom;
    return is_start ? Property::margin_left : Property::margin_right;
  }
  bool has_auto_cross_margin(const Sizer& sizer) const {
    return sizer.is_auto(cross_margin(true)) || sizer.is_auto(cross_margin(false));
  }
  bool aligns_by_baseline(const Item& item) const {
    return is_row_ && item.alignment.is_baseline() && !has_auto_cross_margin(item.sizer);
  }
  static float baseline_of(const Item& item) {
    return item.sizer.margin.top + item.fragment->baseline.value_or(item.fragment->size.height);
  }
  float outer_cross_size(const Item& item) const {
    return is_row_ ? item.fragment->size.height + item.sizer.margin.vertical()
                   : item.width + item.sizer.margin.horizontal();
  }

  // In a single row of known height, it is known before anything is laid out.
  std::optional<float> early_stretched_height(const Item& item) const {
    if (!is_row_ || wraps_ || !item.is_stretched || !inner_.height) return std::nullopt;
    return item.sizer.clamp_height(*inner_.height - item.sizer.margin.vertical());
  }

  void add_item(Box& child) {
    Item item{Sizer(child, inner_),
              Alignment::of_item(child[Property::align_self], box_[Property::align_items])};
    item.is_stretched = item.alignment.stretches() && !has_auto_cross_margin(item.sizer) &&
                        item.sizer.is_auto(is_row_ ? Property::height : Property::width);
    FlexLength length = is_row_ ? row_length(item) : column_length(item);
    length.grow = child.style().number(Property::flex_grow);
    length.shrink = child.style().number(Property::flex_shrink);
    length.max = std::max(length.max, length.min);
    length.size = std::clamp(length.base, length.min, length.max);
    lengths_.push_back(length);
    items_.push_back(std::move(item));
  }

  FlexLength row_length(Item& item) const {
    const Sizer& sizer = item.sizer;
    const auto content = [&] { return sizer.automatic_widths(early_stretched_height(item)); };
    const Value& basis = sizer.box()[Property::flex_basis];
    const std::optional<float> specified = sizer.width(Property::width, inner_.width);
    const std::optional<float> base =
        basis.is("auto"_atom) ? specified : sizer.width_from(basis, inner_.width);
    FlexLength length{.base = base ? *base : content().max,
                      .min = sizer.clamp_width(0, inner_.width),
                      .max = sizer.clamp_width(max_length, inner_.width),
                      .frame = sizer.frame().horizontal(),
                      .margins = sizer.margin.horizontal()};
    if (sizer.is_auto(Property::min_width) && !sizer.box().is_scroll_container) {
      const bool is_compressible = sizer.box().natural.width && sizer.box()[Property::width].has_percentage();
      const float least = is_compressible && !sizer.has_ratio() ? 0 : content().min;
      length.min = std::max(length.min, std::min({least, specified.value_or(max_length), length.max}));
    }
    return length;
  }

  FlexLength column_length(Item& item) const {
    const Sizer& sizer = item.sizer;
    item.width = sizer.used_width(*inner_.width, item.is_stretched && !wraps_);
    if (item.is_stretched && !wraps_)
      item.width = sizer.clamp_width(*inner_.width - sizer.margin.horizontal(), inner_.width);
    const auto content = [&] {
      return layout_box(
                 sizer.box(),
                 {.width = item.width, .containing = inner_, .measures_content = true, .is_item = true})
          ->size.height;
    };
    const Value& basis = sizer.box()[Property::flex_basis];
    const std::optional<float> base = basis.is("auto"_atom) ? sizer.height() : sizer.height_from(basis);
    item.has_definite_basis = base.has_value();
    FlexLength length{.base = base ? *base : content(),
                      .min = sizer.clamp_height(0),
                      .max = sizer.clamp_height(max_length),
                      .frame = sizer.frame().vertical(),
                      .margins = sizer.margin.vertical()};
    const Value& least = sizer.box()[Property::min_height];
    if (least.is("auto"_atom) && !sizer.box().is_scroll_container)
      length.min =
          std::max(length.min, std::min({content(), sizer.height().value_or(max_length), length.max}));
    else if (least.kind == Value::Kind::Keyword && least.name.view().ends_with("content"))
      length.min = content();
    return length;
  }

  // Returns the longest line's length.
  float break_lines() {
    const float limit =
        is_row_
            ? *inner_.width
            : sizer_.known_height(constraints_).value_or(sizer_.clamp_height(max_length)) - frame_.vertical();
    float longest = 0;
    float used = 0;
    for (size_t i = 0; i < lengths_.size(); ++i) {
      const float size = lengths_[i].size + lengths_[i].margins;
      if (i == 0 || (wraps_ && used + main_gap_ + size > limit + fit_tolerance)) {
        lines_.push_back({i});
        used = -main_gap_;
      }
      used += main_gap_ + size;
      longest = std::max(wraps_ ? longest : 0, used);
      lines_.back().end = i + 1;
    }
    return longest;
  }

  void measure_cross_size(Line& line) {
    float below_baseline = 0;
    for (size_t i = line.start; i < line.end; ++i) {
      Item& item = items_[i];
      if (is_row_)
        item.fragment = layout_box(item.sizer.box(), {.width = lengths_[i].size,
                                                      .containing = inner_,
                                                      .height = early_stretched_height(item),
                                                      .is_item = true});
      else if (item.sizer.has_ratio() && !item.is_stretched)
        item.width = item.sizer.used_width(*inner_.width, false, lengths_[i].size);
      line.cross_size = std::max(line.cross_size, outer_cross_size(item));
      if (!aligns_by_baseline(item)) continue;
      line.baseline = std::max(line.baseline, baseline_of(item));
      below_baseline = std::max(below_baseline, outer_cross_size(item) - baseline_of(item));
    }
    line.cross_size = std::max(line.cross_size, line.baseline + below_baseline);
  }

  void finish_item(Item& item, float main_size, float line_size) const {
    const Sizer& sizer = item.sizer;
    Constraints constraints{.width = main_size, .containing = inner_, .is_item = true};
    if (is_row_) {
      if (!item.is_stretched) return;
      constraints.height = sizer.clamp_height(line_size - sizer.margin.vertical());
    } else {
      if (item.is_stretched)
        item.width = sizer.clamp_width(line_size - sizer.margin.horizontal(), inner_.width);
      constraints.width = item.width;
      constraints.height = main_size;
      constraints.is_height_indefinite = !inner_.height && !item.has_definite_basis;
    }
    item.fragment = layout_box(sizer.box(), constraints);
  }

  float cross_offset(const Item& item, const Line& line) const {
    const float free = line.cross_size - outer_cross_size(item);
    if (aligns_by_baseline(item)) return line.baseline - baseline_of(item);
    return offset_by_auto_margins(item.sizer, cross_margin(true), cross_margin(false), free)
        .value_or(item.alignment.offset(free, cross_start_flipped_, cross_flipped_));
  }

  // Lines and items are visited from left to right and from top to bottom.
  void place_lines(float cross_total) {
    const float cross_size = is_row_ ? content_.height : content_.width;
    const Alignment alignment = Alignment::of(box_[Property::align_content]);
    float free = cross_size - cross_total;
    if (!wraps_ || (alignment.stretches() && free > 0)) {
      for (Line& line : lines_) line.cross_size += snap(free / lines_.size());
      free = 0;
    }
    const Alignment::Spread spread =
        alignment.spread(free, lines_.size(), cross_start_flipped_, cross_flipped_);
    offsets_.resize(items_.size());
    float position = spread.start;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const Line& line = lines_[cross_flipped_ ? lines_.size() - 1 - i : i];
      place_items(line, snap(position));
      position += line.cross_size + cross_gap_ + spread.between;
    }
  }

  void place_items(const Line& line, float cross_position) {
    const size_t count = line.end - line.start;
    const Property before = is_row_ ? Property::margin_left : Property::margin_top;
    const Property after = is_row_ ? Property::margin_right : Property::margin_bottom;
    float free = (is_row_ ? content_.width : content_.height) - main_gap_ * (count - 1);
    int auto_margins = 0;
    for (size_t i = line.start; i < line.end; ++i) {
      free -= lengths_[i].size + lengths_[i].margins;
      auto_margins += items_[i].sizer.is_auto(before) + items_[i].sizer.is_auto(after);
    }
    const float auto_margin = auto_margins > 0 && free > 0 ? std::exchange(free, 0) / auto_margins : 0;
    const Alignment::Spread spread = Alignment::of(box_[Property::justify_content])
                                         .spread(free, count, main_start_flipped_, main_flipped_);
    float position = spread.start;
    for (size_t step = 0; step < count; ++step) {
      const size_t i = main_flipped_ ? line.end - 1 - step : line.start + step;
      Item& item = items_[i];
      finish_item(item, lengths_[i].size, line.cross_size);
      if (item.sizer.is_auto(before)) position += auto_margin;
      const float cross = cross_position + cross_offset(item, line);
      offsets_[i] = content_.origin() + Point{item.sizer.margin.left, item.sizer.margin.top} +
                    (is_row_ ? Point{snap(position), cross} : Point{cross, snap(position)});
      position += lengths_[i].size + lengths_[i].margins + main_gap_ + spread.between;
      if (item.sizer.is_auto(after)) position += auto_margin;
    }
  }

  void note_baseline() {
    if (items_.empty()) return;
    size_t chosen = 0;
    for (size_t i = lines_.front().end; i-- > 0;)
      if (aligns_by_baseline(items_[i])) chosen = i;
    const float baseline = baseline_of(items_[chosen]) - items_[chosen].sizer.margin.top;
    builder_.note_baselines(baseline, baseline, offsets_[chosen].y);
  }

  void add_children() {
    note_baseline();
    const float main =
        Alignment::of(box_[Property::justify_content]).fraction(main_start_flipped_, main_flipped_);
    size_t next = 0;
    for (Box* child : box_.children) {
      if (!child->is_out_of_flow()) {
        builder_.add(std::move(items_[next].fragment), offsets_[next], inner_);
        ++next;
        continue;
      }
      const float cross = Alignment::of_item((*child)[Property::align_self], box_[Property::align_items])
                              .fraction(cross_start_flipped_, cross_flipped_);
      builder_.add_placeholder(*child, content_, is_row_ ? Point{main, cross} : Point{cross, main});
    }
  }

  Box& box_;
  const Constraints& constraints_;
  const Sizer sizer_;
  const Edges frame_;
  const ContainingBlock inner_;
  FragmentBuilder builder_;
  const bool is_row_;
  const bool wraps_;
  const bool is_reversed_;
  // Whether `start`, and `flex-start`, is at the right or the bottom.
  const bool main_start_flipped_;
  const bool main_flipped_;
  const bool cross_start_flipped_;
  const bool cross_flipped_;
  const float main_gap_;
  const float cross_gap_;

  // These three have an entry for each item.
  std::vector<Item> items_;
  std::vector<FlexLength> lengths_;
  std::vector<Point> offsets_;
  std::vector<Line> lines_;
  Rect content_;
};

// An item that cannot grow or shrink counts for no more or less than its basis.
WidthRange row_contribution(const Sizer& sizer) {
  WidthRange range = sizer.contribution();
  const std::optional<float> basis = sizer.width_from(sizer.box()[Property::flex_basis], std::nullopt);
  if (!basis) return range;
  const float least = sizer.is_auto(Property::min_width) && !sizer.box().is_scroll_container
                          ? std::min(sizer.automatic_widths().min,
                                     sizer.width(Property::width, std::nullopt).value_or(max_length))
                          : 0;
  const float base = sizer.clamp_width(std::max(*basis, least), std::nullopt) + sizer.margin.horizontal();
  if (sizer.box()[Property::flex_grow].number == 0)
    range = {std::min(range.min, base), std::min(range.max, base)};
  if (sizer.box()[Property::flex_shrink].number == 0) range.include({base, base});
  return range;
}

}  // namespace

FragmentPtr layout_flex(Box& box, const Constraints& constraints) {
  return FlexLayout(box, constraints).run();
}

WidthRange flex_content_widths(Box& box) {
  const ContainingBlock containing = containing_block_for_measuring(box);
  const float gap = resolve(box[Property::column_gap], 0).value_or(0);
  WidthRange range;
  float next_gap = 0;
  for (Box* child : box.children) {
    if (child->is_out_of_flow()) continue;
    const Sizer sizer(*child, containing);
    if (!is_row(box)) {
      range.include(sizer.contribution());
      continue;
    }
    const WidthRange own = row_contribution(sizer) + next_gap;
    range = {wraps(box) ? std::max(range.min, own.min - next_gap) : range.min + own.min, range.max + own.max};
    next_gap = gap;
  }
  return range;
}

}  // namespace skiff::web::layout
