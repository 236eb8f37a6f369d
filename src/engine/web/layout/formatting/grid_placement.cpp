#include "engine/web/layout/formatting/grid_placement.h"

#include "base/strings.h"

namespace skiff::web::layout {
namespace {

using Kind = Value::Kind;

// The most that a page can ask for by number. Automatic placement may add more.
constexpr int max_tracks = 2000;

int to_count(double number) { return static_cast<int>(std::clamp<double>(number, -max_tracks, max_tracks)); }
bool is_repeat(const Value& value) { return value.kind == Kind::Function && value.name == "repeat"_atom; }
bool is_auto_repeat(const Value& value) {
  return is_repeat(value) && value.items().front().kind == Kind::Keyword;
}

// The room that tracks take with their gaps, as far as their sizes are lengths.
float fixed_size(std::span<const Value> list, float room, float gap) {
  float total = 0;
  for (const Value& item : list) {
    if (item.kind == Kind::Brackets || is_auto_repeat(item)) continue;
    if (is_repeat(item)) {
      total += to_count(item.items().front().number) * fixed_size(item.items().back().words(), room, gap);
      continue;
    }
    for (float size = 0;
         const Value& breadth : item.kind == Kind::Function ? item.items() : std::span(&item, 1))
      if (!breadth.is(css::Unit::Fr)) {
        const float larger = std::max(size, resolve(breadth, room).value_or(0));
        total += larger - std::exchange(size, larger);
      }
    total += gap;
  }
  return total;
}

struct LineValue {
  explicit LineValue(const Value& value) {
    for (const Value& word : value.words())
      for (const Value& part : word.words()) {
        is_span |= part.is("span"_atom);
        if (part.kind == Kind::Name) name = part.name;
        if (part.kind == Kind::Numeric) number = to_count(part.number);
      }
  }

  bool is_span = false;
  Atom name;
  int number = 0;
};

// Which cells are taken, by lane: a row, when items flow in rows.
class Occupancy {
 public:
  bool is_free(GridSpan lanes, GridSpan cells) const {
    for (int lane = lanes.start; lane < lanes.end && std::cmp_less(lane, taken_.size()); ++lane)
      for (int cell = cells.start; cell < cells.end && std::cmp_less(cell, taken_[lane].size()); ++cell)
        if (taken_[lane][cell]) return false;
    return true;
  }

  void take(GridSpan lanes, GridSpan cells) {
    taken_.resize(std::max<size_t>(taken_.size(), lanes.end));
    for (std::vector<bool>& lane : std::span(taken_).subspan(lanes.start, lanes.size())) {
      lane.resize(std::max<size_t>(lane.size(), cells.end));
      std::fill(lane.begin() + cells.start, lane.begin() + cells.end, true);
    }
  }

 private:
  std::vector<std::vector<bool>> taken_;
};

class AutoPlacement {
 public:
  struct Item {
    Box* box;
    GridAxis::Request lane;
    GridAxis::Request cell;
  };

  AutoPlacement(GridAxis& lanes, GridAxis& cells, bool is_dense)
      : lanes_(lanes), cells_(cells), is_dense_(is_dense) {}

  void run(std::vector<Item>& items) {
    make_room(items, &Item::lane, lanes_);
    make_room(items, &Item::cell, cells_);
    for (Item& item : items)
      if (item.lane.start && item.cell.start) take(item, *item.lane.start, *item.cell.start);
    for (Item& item : items)
      if (item.lane.start && !item.cell.start) place_in_lane(item);
    for (Item& item : items)
      if (!item.lane.start) place_at_cursor(item);
  }

 private:
  static constexpr int max_line = 100000;

  static void make_room(std::vector<Item>& items, GridAxis::Request Item::* side, GridAxis& axis) {
    for (const Item& item : items) axis.leading = std::max(axis.leading, -(item.*side).start.value_or(0));
    axis.count += axis.leading;
    for (Item& item : items) {
      GridAxis::Request& request = item.*side;
      if (request.start) *request.start += axis.leading;
      axis.count = std::max(axis.count, request.start.value_or(0) + request.span);
    }
  }

  bool fits(const Item& item, int lane, int cell) const {
    return lane >= max_line || cell >= max_line ||
           taken_.is_free({lane, lane + item.lane.span}, {cell, cell + item.cell.span});
  }

  void take(Item& item, int lane, int cell) {
    item.lane.start = lane;
    item.cell.start = cell;
    taken_.take({lane, lane + item.lane.span}, {cell, cell + item.cell.span});
    lanes_.count = std::max(lanes_.count, lane + item.lane.span);
    cells_.count = std::max(cells_.count, cell + item.cell.span);
  }

  void place_in_lane(Item& item) {
    int& cell = lane_cursors_[*item.lane.start];
    if (is_dense_) cell = 0;
    while (!fits(item, *item.lane.start, cell)) ++cell;
    take(item, *item.lane.start, cell);
  }

  void place_at_cursor(Item& item) {
    if (is_dense_) lane_ = cell_ = 0;
    if (item.cell.start) {
      if (*item.cell.start < cell_ && lane_ < max_line) ++lane_;
      cell_ = *item.cell.start;
      while (!fits(item, lane_, cell_)) ++lane_;
    }
    while (cell_ + item.cell.span > cells_.count || !fits(item, lane_, cell_)) {
      if (++cell_ + item.cell.span <= cells_.count) continue;
      cell_ = 0;
      lane_ = std::min(lane_ + 1, max_line);
    }
    take(item, lane_, cell_);
  }

  GridAxis& lanes_;
  GridAxis& cells_;
  bool is_dense_;
  Occupancy taken_;
  std::unordered_map<int, int> lane_cursors_;
  int lane_ = 0;
  int cell_ = 0;
};

}  // namespace

GridAxis::GridAxis(const Box& grid, bool is_columns, std::optional<float> room, float gap, bool fills_room)
    : is_columns_(is_columns),
      implicit_sizes_(grid[is_columns ? Property::grid_auto_columns : Property::grid_auto_rows].words()) {
  const Value& list = grid[is_columns ? Property::grid_template_columns : Property::grid_template_rows];
  if (!list.is("none"_atom) && !list.has_word("subgrid"_atom)) {
    for (const Value& item : list.words()) {
      int times = 1;
      if (is_auto_repeat(item) && room) {
        const float spare = *room + gap - fixed_size(list.words(), *room, gap);
        const float fitting = spare / std::max(1.F, fixed_size(item.items().back().words(), *room, gap));
        times = std::max(1, to_count(fills_room ? std::ceil(fitting) : fitting));
      } else if (is_repeat(item) && !is_auto_repeat(item)) {
        times = to_count(item.items().front().number);
      }
      const int first = sizes_.size();
      while (times-- > 0 && sizes_.size() < max_tracks)
        add_tracks(is_repeat(item) ? item.items().back().words() : std::span(&item, 1));
      if (is_repeat(item) && item.items().front().is("auto-fit"_atom))
        auto_fit_ = {first, static_cast<int>(sizes_.size())};
    }
  }
  explicit_count_ = sizes_.size();
  add_area_names(grid[Property::grid_template_areas]);
  count = explicit_count_;
}

void GridAxis::add_tracks(std::span<const Value> list) {
  for (const Value& item : list) {
    if (item.kind != Kind::Brackets) {
      sizes_.push_back(&item);
      continue;
    }
    for (const Value& name : item.items()) names_[name.name].push_back(sizes_.size());
  }
}

void GridAxis::add_area_names(const Value& areas) {
  if (areas.is("none"_atom)) return;
  std::unordered_map<std::string_view, GridSpan> spans;
  for (int row = 0; const Value& text : areas.words()) {
    for (int column = 0; const std::string_view name : split_on_whitespace(text.text())) {
      const int track = std::min(is_columns_ ? column++ : row, max_tracks);
      explicit_count_ = std::max(explicit_count_, track + 1);
      GridSpan& span = spans.try_emplace(name, GridSpan{track, track}).first->second;
      span = {std::min(span.start, track), std::max(span.end, track + 1)};
    }
    ++row;
  }
  for (const auto& [name, span] : spans) {
    names_[Atom(concat(name, "-start"))].push_back(span.start);
    names_[Atom(concat(name, "-end"))].push_back(span.end);
  }
}

// The `nth` line of that name after `from`, or before it if negative. Implicit lines have every name.
int GridAxis::find_line(Atom name, int nth, int from) const {
  if (name.empty()) return from + nth;
  const auto named = names_.find(name);
  const int step = nth > 0 ? 1 : -1;
  while (nth != 0) {
    from += step;
    const bool is_past_grid = step > 0 ? from > explicit_count_ : from < 0;
    if (is_past_grid || (named != names_.end() && std::ranges::contains(named->second, from))) nth -= step;
  }
  return from;
}

std::optional<int> GridAxis::line_of(const Value& value, bool is_start) const {
  const LineValue line(value);
  if (line.is_span || (line.name.empty() && line.number == 0)) return std::nullopt;
  if (line.number != 0) return find_line(line.name, line.number, line.number > 0 ? -1 : explicit_count_ + 1);
  const Atom edge = Atom::find(concat(line.name, is_start ? "-start" : "-end"));
  return find_line(names_.contains(edge) ? edge : line.name, 1, -1);
}

GridAxis::Request GridAxis::request_of(const Box& item) const {
  const Value& first = item[is_columns_ ? Property::grid_column_start : Property::grid_row_start];
  const Value& last = item[is_columns_ ? Property::grid_column_end : Property::grid_row_end];
  std::optional<int> start = line_of(first, true);
  std::optional<int> end = line_of(last, false);
  if (!start || !end) {
    const LineValue span(start || (!end && !LineValue(first).is_span) ? last : first);
    const int size = span.is_span ? std::max(1, span.number) : 1;
    if (!start && !end) return {std::nullopt, size};
    if (start)
      end = find_line(span.name, size, *start);
    else
      start = find_line(span.name, -size, *end);
  }
  return {std::min(*start, *end), std::max(1, std::abs(*end - *start))};
}

const Value& GridAxis::size_of(int track) const {
  track -= leading;
  if (track >= 0 && std::cmp_less(track, sizes_.size())) return *sizes_[track];
  const int period = implicit_sizes_.size();
  return implicit_sizes_[((track < 0 ? track : track - static_cast<int>(sizes_.size())) % period + period) %
                         period];
}

std::vector<GridArea> place_grid_items(const Box& grid, GridAxis& columns, GridAxis& rows) {
  const bool flows_in_rows = !grid[Property::grid_auto_flow].has_word("column"_atom);
  GridAxis& lanes = flows_in_rows ? rows : columns;
  GridAxis& cells = flows_in_rows ? columns : rows;
  std::vector<AutoPlacement::Item> items;
  for (Box* child : grid.children)
    if (!child->is_out_of_flow())
      items.push_back({child, lanes.request_of(*child), cells.request_of(*child)});
  AutoPlacement(lanes, cells, grid[Property::grid_auto_flow].has_word("dense"_atom)).run(items);

  std::vector<GridArea> areas;
  for (const auto& [box, lane, cell] : items) {
    const GridSpan across{*lane.start, *lane.start + lane.span};
    const GridSpan along{*cell.start, *cell.start + cell.span};
    areas.push_back({box, flows_in_rows ? along : across, flows_in_rows ? across : along});
  }
  return areas;
}

}  // namespace skiff::web::layout
