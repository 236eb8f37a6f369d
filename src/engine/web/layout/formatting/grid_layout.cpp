// https://drafts.csswg.org/css-grid/#layout-algorithm

#include "engine/web/layout/formatting/fragment_builder.h"
#include "engine/web/layout/formatting/grid_tracks.h"
#include "engine/web/layout/formatting/layout_box.h"

namespace skiff::web::layout {
namespace {

using Goal = GridTracks::Goal;

float gap_of(const Box& grid, Property gap, std::optional<float> room) {
  return std::max(0.F, resolve(grid[gap], room).value_or(0));
}

// A checkbox is drawn like a replaced element, but stretches like any other.
bool is_embedded(const Box& box) {
  return box.kind == BoxKind::Replaced && !box.element->is_html("input"_atom);
}

// With no size of its own, a grid repeats tracks as often as its maximum allows, or else as its minimum
// needs. https://drafts.csswg.org/css-grid/#auto-repeat
GridAxis make_axis(Box& box, bool is_columns, std::optional<float> room) {
  const float gap = gap_of(box, is_columns ? Property::column_gap : Property::row_gap, room);
  if (room) return {box, is_columns, room, gap};
  const Edges frame = box[Property::box_sizing].is("border-box"_atom) ? Sizer(box, {}).frame() : Edges();
  const auto limit = [&](Property property) {
    return resolve(box[property], std::nullopt).transform([&](float size) {
      return size - (is_columns ? frame.horizontal() : frame.vertical());
    });
  };
  const std::optional<float> least = limit(is_columns ? Property::min_width : Property::min_height);
  if (const std::optional<float> most = limit(is_columns ? Property::max_width : Property::max_height))
    return {box, is_columns, std::max(*most, least.value_or(0)), gap};
  return {box, is_columns, least, gap, /*fills_room=*/true};
}

// A grid's axes, with its items placed.
class Grid {
 public:
  Grid(Box& box, const ContainingBlock& inner)
      : column_axis(make_axis(box, true, inner.width)),
        row_axis(make_axis(box, false, inner.height)),
        areas(place_grid_items(box, column_axis, row_axis)),
        box_(box) {}

  GridTracks size_columns(std::optional<float> room, Goal goal) const {
    GridTracks tracks(column_axis, spans(&GridArea::columns), room, gap_of(box_, Property::column_gap, room));
    std::vector<GridDemand> demands;
    for (const GridArea& area : areas) {
      if (!tracks.depends_on_content(area.columns)) continue;
      const Sizer sizer(*area.box, {});
      const WidthRange content = sizer.contribution();
      const bool is_sized = sizer.width(Property::width, std::nullopt).has_value();
      demands.push_back(
          {area.columns, content,
           is_sized ? content.min : sizer.clamp_width(0, std::nullopt) + sizer.margin.horizontal(),
           sizer.is_auto(Property::min_width) && !area.box->is_scroll_container});
    }
    tracks.size(std::move(demands), goal);
    return tracks;
  }

  GridTracks size_rows(const GridTracks& columns, std::optional<float> room) const {
    GridTracks tracks(row_axis, spans(&GridArea::rows), room, gap_of(box_, Property::row_gap, room));
    std::vector<GridDemand> demands;
    for (const GridArea& area : areas) {
      if (!tracks.depends_on_content(area.rows)) continue;
      const ContainingBlock containing{columns.extent_of(area.columns)};
      const Sizer sizer(*area.box, containing);
      const FragmentPtr fragment =
          layout_box(*area.box, {.width = width_in(sizer, *containing.width, std::nullopt),
                                 .containing = containing,
                                 .is_item = true});
      const float height = fragment->size.height + sizer.margin.vertical();
      demands.push_back({area.rows,
                         {height, height},
                         sizer.height() ? height : sizer.clamp_height(0) + sizer.margin.vertical(),
                         sizer.is_auto(Property::min_height) && !area.box->is_scroll_container});
    }
    tracks.size(std::move(demands), Goal::Layout);
    return tracks;
  }

  Alignment justify_of(const Box& item) const {
    return Alignment::of_item(item[Property::justify_self], box_[Property::justify_items]);
  }
  Alignment align_of(const Box& item) const {
    return Alignment::of_item(item[Property::align_self], box_[Property::align_items]);
  }

  float width_in(const Sizer& item, float room, std::optional<float> height) const {
    const Alignment justify = justify_of(item.box());
    const bool fills = justify.stretches() && !(justify.is_normal() && is_embedded(item.box())) &&
                       !item.is_auto(Property::margin_left) && !item.is_auto(Property::margin_right);
    return item.used_width(room, fills, height);
  }

  std::optional<float> stretched_height(const Sizer& item, float room) const {
    const Alignment align = align_of(item.box());
    const bool keeps_size = align.is_normal() && (is_embedded(item.box()) || item.has_ratio());
    if (!align.stretches() || keeps_size || !item.is_auto(Property::height) ||
        item.is_auto(Property::margin_top) || item.is_auto(Property::margin_bottom))
      return std::nullopt;
    return item.clamp_height(room - item.margin.vertical());
  }

  GridAxis column_axis;
  GridAxis row_axis;
  std::vector<GridArea> areas;

 private:
  std::vector<GridSpan> spans(GridSpan GridArea::* side) const {
    std::vector<GridSpan> result;
    for (const GridArea& area : areas) result.push_back(area.*side);
    return result;
  }

  Box& box_;
};

// The start and end of a positioned box's area. An `auto` line leaves the edge as it is.
std::pair<float, float> positioned_range(const Box& box, Property start, Property end, const GridAxis& axis,
                                         const GridTracks& tracks, float origin,
                                         std::pair<float, float> range) {
  const GridAxis::Request request = axis.request_of(box);
  if (!request.start) return range;
  const auto line = [&](int index, bool is_start) -> std::optional<float> {
    if (index < 0 || index > axis.count || axis.count == 0) return std::nullopt;
    const bool takes_next = index == 0 || (is_start && index < axis.count);
    const GridSpan track = takes_next ? GridSpan{index, index + 1} : GridSpan{index - 1, index};
    return origin + tracks.start_of(track) + (takes_next ? 0 : tracks.extent_of(track));
  };
  const int first = *request.start + axis.leading;
  if (!box[start].is("auto"_atom)) range.first = line(first, true).value_or(range.first);
  if (!box[end].is("auto"_atom)) range.second = line(first + request.span, false).value_or(range.second);
  return range;
}

class GridLayout {
 public:
  GridLayout(Box& box, const Constraints& constraints)
      : box_(box),
        sizer_(box, constraints.containing),
        inner_(sizer_.inner(constraints)),
        builder_(sizer_),
        grid_(box, inner_),
        columns_(aligned_columns()),
        rows_(grid_.size_rows(columns_, inner_.height)),
        size_{constraints.width, sizer_.used_height(constraints, rows_.total())},
        content_(Rect{0, 0, size_.width, size_.height}.inset(sizer_.frame())) {}

  FragmentPtr run() {
    // A limit on the height gives flexible rows a room after all.
    if (!inner_.height && content_.height != rows_.total())
      rows_ = grid_.size_rows(columns_, content_.height);
    rows_.align(Alignment::of(box_[Property::align_content]), content_.height);
    for (const GridArea& area : grid_.areas) lay_out(area);
    add_children();
    builder_.flow().column_sizes = columns_.sizes();
    builder_.flow().row_sizes = rows_.sizes();
    builder_.area_of_positioned = [this](const Box& box, const Rect& all) {
      return area_of_positioned(box, all);
    };
    return builder_.finish(size_);
  }

 private:
  struct Placed {
    FragmentPtr fragment;
    Point offset;
    ContainingBlock containing;
    // Its baseline's place, if it is aligned by that.
    std::optional<float> baseline;
  };

  GridTracks aligned_columns() const {
    GridTracks columns = grid_.size_columns(inner_.width, Goal::Layout);
    columns.align(Alignment::of(box_[Property::justify_content]), *inner_.width);
    return columns;
  }

  void lay_out(const GridArea& area) {
    Rect room{columns_.start_of(area.columns), rows_.start_of(area.rows), columns_.extent_of(area.columns),
              rows_.extent_of(area.rows)};
    if (box_.is_rtl) room.x = content_.width - room.right();
    const ContainingBlock containing{room.width, room.height};
    const Sizer sizer(*area.box, containing);
    const std::optional<float> height = grid_.stretched_height(sizer, room.height);
    FragmentPtr fragment = layout_box(*area.box, {.width = grid_.width_in(sizer, room.width, height),
                                                  .containing = containing,
                                                  .height = height,
                                                  .is_item = true});

    const Size free{room.width - fragment->size.width - sizer.margin.horizontal(),
                    room.height - fragment->size.height - sizer.margin.vertical()};
    const float x = offset_by_auto_margins(sizer, Property::margin_left, Property::margin_right, free.width)
                        .value_or(grid_.justify_of(*area.box).offset(free.width, box_.is_rtl, box_.is_rtl));
    const float y = offset_by_auto_margins(sizer, Property::margin_top, Property::margin_bottom, free.height)
                        .value_or(grid_.align_of(*area.box).offset(free.height));
    const Point offset =
        content_.origin() + room.origin() + Point{x + sizer.margin.left, y + sizer.margin.top};
    std::optional<float> baseline;
    if (grid_.align_of(*area.box).is_baseline()) {
      baseline = offset.y + fragment->baseline.value_or(fragment->size.height);
      row_baselines_[area.rows.start] = std::max(row_baselines_[area.rows.start], *baseline);
    }
    placed_.push_back({std::move(fragment), offset, containing, baseline});
  }

  void add_children() {
    size_t next = 0;
    for (Box* child : box_.children) {
      if (child->is_out_of_flow()) {
        builder_.add_placeholder(
            *child, content_,
            {grid_.justify_of(*child).fraction(box_.is_rtl, box_.is_rtl), grid_.align_of(*child).fraction()});
        continue;
      }
      const int row = grid_.areas[next].rows.start;
      auto& [fragment, offset, containing, baseline] = placed_[next++];
      if (baseline) offset.y += row_baselines_[row] - *baseline;
      const float own_baseline = fragment->baseline.value_or(fragment->size.height);
      if (row == 0) builder_.note_baselines(own_baseline, own_baseline, offset.y);
      builder_.add(std::move(fragment), offset, containing);
    }
  }

  Rect area_of_positioned(const Box& box, const Rect& all) const {
    auto [left, right] = positioned_range(box, Property::grid_column_start, Property::grid_column_end,
                                          grid_.column_axis, columns_, content_.x, {all.x, all.right()});
    if (box_.is_rtl)
      std::tie(left, right) = std::pair(all.x + all.right() - right, all.x + all.right() - left);
    const auto [top, bottom] = positioned_range(box, Property::grid_row_start, Property::grid_row_end,
                                                grid_.row_axis, rows_, content_.y, {all.y, all.bottom()});
    return Rect::between(left, top, right, bottom);
  }

  Box& box_;
  const Sizer sizer_;
  const ContainingBlock inner_;
  FragmentBuilder builder_;
  const Grid grid_;
  const GridTracks columns_;
  GridTracks rows_;
  const Size size_;
  const Rect content_;
  std::vector<Placed> placed_;
  std::unordered_map<int, float> row_baselines_;
};

}  // namespace

FragmentPtr layout_grid(Box& box, const Constraints& constraints) {
  return std::make_unique<GridLayout>(box, constraints)->run();
}

WidthRange grid_content_widths(Box& box) {
  const Grid grid(box, {});
  return {grid.size_columns(std::nullopt, Goal::MinContent).total(),
          grid.size_columns(std::nullopt, Goal::MaxContent).total()};
}

}  // namespace skiff::web::layout
