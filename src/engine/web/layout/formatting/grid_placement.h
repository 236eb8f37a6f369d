#pragma once

#include <unordered_map>

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {

// Lines count from 0.
struct GridSpan {
  int start = 0;
  int end = 1;

  int size() const { return end - start; }
};

// The lines and tracks of one axis. https://drafts.csswg.org/css-grid/#explicit-grids
class GridAxis {
 public:
  // `room` decides how often `auto-fill` repeats.
  // Repeated tracks fit in `room`, or with `fills_room` cover it.
  GridAxis(const Box& grid, bool is_columns, std::optional<float> room, float gap, bool fills_room = false);

  struct Request {
    // From the explicit grid's first line; nothing for an item that is placed automatically.
    std::optional<int> start;
    int span = 1;
  };
  // https://drafts.csswg.org/css-grid/#line-placement
  Request request_of(const Box& item) const;
  // The sizing function of any track.
  const Value& size_of(int track) const;
  bool is_auto_fit(int track) const {
    return track - leading >= auto_fit_.start && track - leading < auto_fit_.end;
  }

  // The implicit tracks before the explicit grid, and all the tracks.
  int leading = 0;
  int count = 0;

 private:
  void add_tracks(std::span<const Value> list);
  void add_area_names(const Value& areas);
  int find_line(Atom name, int nth, int from) const;
  std::optional<int> line_of(const Value& value, bool is_start) const;

  bool is_columns_;
  std::vector<const Value*> sizes_;
  std::span<const Value> implicit_sizes_;
  std::unordered_map<Atom, std::vector<int>> names_;
  int explicit_count_ = 0;
  GridSpan auto_fit_{0, 0};
};

struct GridArea {
  Box* box;
  GridSpan columns;
  GridSpan rows;
};

// In the order of the boxes. It adds implicit tracks. https://drafts.csswg.org/css-grid/#auto-placement-algo
std::vector<GridArea> place_grid_items(const Box& grid, GridAxis& columns, GridAxis& rows);

}  // namespace skiff::web::layout
