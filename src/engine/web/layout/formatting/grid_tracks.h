#pragma once

#include "engine/web/layout/formatting/alignment.h"
#include "engine/web/layout/formatting/grid_placement.h"

namespace skiff::web::layout {

// What an item asks of the tracks that it spans. Sizes are of its margin box.
struct GridDemand {
  GridSpan span;
  WidthRange content;
  // The least that it can take, if it has no automatic minimum.
  float least = 0;
  bool has_automatic_minimum = false;
};

// The sizes and positions of one axis's tracks. https://drafts.csswg.org/css-grid/#algo-track-sizing
class GridTracks {
 public:
  enum class Goal : uint8_t { Layout, MinContent, MaxContent };

  // `room` is absent while it depends on the tracks.
  GridTracks(const GridAxis& axis, std::span<const GridSpan> spans, std::optional<float> room, float gap);

  // Whether items in that span affect any size.
  bool depends_on_content(GridSpan span) const;
  void size(std::vector<GridDemand> demands, Goal goal);
  // Stretches `auto` tracks, or spreads the tracks, over what is left of `room`.
  void align(const Alignment& alignment, float room);

  float total() const { return size_of({0, static_cast<int>(tracks_.size())}); }
  std::vector<float> sizes() const;
  // After align().
  float start_of(GridSpan span) const { return tracks_[span.start].position; }
  float extent_of(GridSpan span) const {
    return tracks_[span.end - 1].position + tracks_[span.end - 1].base - start_of(span);
  }

 private:
  enum class Sizing : uint8_t { Fixed, Auto, MinContent, MaxContent, Flexible };
  struct Track {
    Sizing min = Sizing::Auto;
    Sizing max = Sizing::Auto;
    float base = 0;
    // Absent while it is infinite.
    std::optional<float> limit;
    float fit_content = max_length;
    float flex = 0;
    bool is_collapsed = false;
    float planned = 0;
    float position = 0;
  };

  Track read_track(const Value& value) const;
  std::span<Track> tracks_in(GridSpan span) { return std::span(tracks_).subspan(span.start, span.size()); }
  std::span<const Track> tracks_in(GridSpan span) const {
    return std::span(tracks_).subspan(span.start, span.size());
  }
  float size_of(GridSpan span) const;
  bool is_flexible(GridSpan span) const;
  float minimum_of(const GridDemand& demand) const;
  void grow_bases(std::span<const GridDemand> demands);
  void plan_bases(GridSpan span, float size, bool (*applies)(const Track&));
  void grow_limits(std::span<const GridDemand> demands);
  void maximize(float free);
  float fraction_filling(GridSpan span, float room) const;
  void expand_flexible(std::span<const GridDemand> demands);

  std::vector<Track> tracks_;
  std::optional<float> room_;
  float gap_;
};

}  // namespace skiff::web::layout
