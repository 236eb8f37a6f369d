#include "engine/web/layout/formatting/grid_tracks.h"

namespace skiff::web::layout {
namespace {

// Shares `extra` equally, giving none more than its cap. Returns what is left.
float share_out(float extra, std::span<const float> caps, std::span<float> shares) {
  std::vector<float> sorted(caps.begin(), caps.end());
  std::ranges::sort(sorted);
  float level = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    level = std::min(sorted[i], extra / (sorted.size() - i));
    extra -= level;
  }
  for (size_t i = 0; i < caps.size(); ++i) shares[i] = std::min(caps[i], level);
  return extra;
}

}  // namespace

GridTracks::GridTracks(const GridAxis& axis, std::span<const GridSpan> spans, std::optional<float> room,
                       float gap)
    : room_(room), gap_(gap) {
  std::vector<bool> is_used(axis.count);
  for (const GridSpan& span : spans)
    std::fill(is_used.begin() + span.start, is_used.begin() + span.end, true);
  for (int i = 0; i < axis.count; ++i)
    tracks_.push_back(
        axis.is_auto_fit(i) && !is_used[i]
            ? Track{.min = Sizing::Fixed, .max = Sizing::Fixed, .limit = 0, .is_collapsed = true}
            : read_track(axis.size_of(i)));
}

GridTracks::Track GridTracks::read_track(const Value& value) const {
  Track track;
  if (value.name == "fit-content"_atom && value.kind == Value::Kind::Function) {
    track.max = Sizing::MaxContent;
    track.fit_content = resolve(value.items().front(), room_).value_or(max_length);
    return track;
  }
  const auto sizing_of = [this](const Value& breadth) {
    if (breadth.is(css::Unit::Fr)) return Sizing::Flexible;
    if (breadth.is("min-content"_atom)) return Sizing::MinContent;
    if (breadth.is("max-content"_atom)) return Sizing::MaxContent;
    return resolve(breadth, room_) ? Sizing::Fixed : Sizing::Auto;
  };
  const Value& min = value.kind == Value::Kind::Function ? value.items().front() : value;
  const Value& max = value.kind == Value::Kind::Function ? value.items().back() : value;
  track.min = min.is(css::Unit::Fr) ? Sizing::Auto : sizing_of(min);
  track.max = sizing_of(max);
  if (track.min == Sizing::Fixed) track.base = std::max(0.F, *resolve(min, room_));
  if (track.max == Sizing::Fixed) track.limit = std::max(track.base, *resolve(max, room_));
  if (track.max == Sizing::Flexible) track.flex = std::min<double>(max.number, max_length);
  return track;
}

bool GridTracks::depends_on_content(GridSpan span) const {
  return std::ranges::any_of(tracks_in(span), [this](const Track& track) {
    return track.min != Sizing::Fixed ||
           (track.max != Sizing::Fixed && (track.max != Sizing::Flexible || !room_));
  });
}

float GridTracks::size_of(GridSpan span) const {
  float size = -gap_;
  for (const Track& track : tracks_in(span)) size += track.is_collapsed ? 0 : track.base + gap_;
  return std::max(0.F, size);
}

bool GridTracks::is_flexible(GridSpan span) const {
  return std::ranges::contains(tracks_in(span), Sizing::Flexible, &Track::max);
}

// https://drafts.csswg.org/css-grid/#min-size-auto
float GridTracks::minimum_of(const GridDemand& demand) const {
  if (!demand.has_automatic_minimum || (demand.span.size() > 1 && is_flexible(demand.span)))
    return demand.least;
  float room = -gap_;
  for (const Track& track : tracks_in(demand.span))
    room += gap_ + (track.max == Sizing::Fixed ? *track.limit : max_length);
  return std::max(demand.least, std::min(demand.content.min, room));
}

// https://drafts.csswg.org/css-grid/#extra-space
void GridTracks::plan_bases(GridSpan span, float size, bool (*applies)(const Track&)) {
  float extra = size - size_of(span);
  if (extra <= 0) return;
  const bool flexible = is_flexible(span);
  std::vector<Track*> growing;
  std::vector<float> caps;
  float flex = 0;
  for (Track& track : tracks_in(span)) {
    if (!applies(track) || (flexible && track.max != Sizing::Flexible)) continue;
    growing.push_back(&track);
    flex += track.flex;
    caps.push_back(std::max(0.F, track.limit.value_or(max_length) - track.base));
  }
  std::vector<float> shares(growing.size());
  if (flex == 0) extra = share_out(extra, caps, shares);
  for (size_t i = 0; i < growing.size(); ++i) {
    const float rest = flex > 0 ? extra * growing[i]->flex / flex : extra / growing.size();
    growing[i]->planned = std::max(growing[i]->planned, shares[i] + rest);
  }
}

void GridTracks::grow_bases(std::span<const GridDemand> demands) {
  const auto step = [&](const auto& size, bool (*applies)(const Track&)) {
    for (const GridDemand& demand : demands) plan_bases(demand.span, size(demand), applies);
    for (Track& track : tracks_) {
      track.base += std::exchange(track.planned, 0);
      if (track.limit) track.limit = std::max(*track.limit, track.base);
    }
  };
  step([this](const GridDemand& demand) { return minimum_of(demand); },
       [](const Track& track) { return track.min != Sizing::Fixed; });
  step([](const GridDemand& demand) { return demand.content.min; },
       [](const Track& track) { return track.min >= Sizing::MinContent; });
  step([](const GridDemand& demand) { return demand.content.max; },
       [](const Track& track) { return track.min == Sizing::MaxContent; });
}

void GridTracks::grow_limits(std::span<const GridDemand> demands) {
  const auto is_intrinsic = [](const Track& track) {
    return track.max != Sizing::Fixed && track.max != Sizing::Flexible;
  };
  for (const GridDemand& demand : demands) {
    const std::span<Track> tracks = tracks_in(demand.span);
    const auto is_new = [&](const Track& track) { return is_intrinsic(track) && !track.limit; };
    const bool has_new = std::ranges::any_of(tracks, is_new);
    const auto grows = [&](const Track& track) { return has_new ? is_new(track) : is_intrinsic(track); };
    const bool wants_most = std::ranges::any_of(
        tracks, [&](const Track& track) { return is_intrinsic(track) && track.max != Sizing::MinContent; });
    float extra = (wants_most ? demand.content.max : demand.content.min) - gap_ * (tracks.size() - 1);
    for (const Track& track : tracks) extra -= track.limit.value_or(track.base);
    const auto count = std::ranges::count_if(tracks, grows);
    for (Track& track : tracks)
      if (grows(track)) track.planned = std::max(track.planned, extra / count);
  }
  for (const GridDemand& demand : demands)
    for (Track& track : tracks_in(demand.span))
      if (is_intrinsic(track))
        track.limit = std::max(
            track.base,
            std::min(track.limit.value_or(track.base) + std::exchange(track.planned, 0), track.fit_content));
}

void GridTracks::maximize(float free) {
  std::vector<float> caps;
  for (const Track& track : tracks_) caps.push_back(track.limit.value_or(track.base) - track.base);
  std::vector<float> shares = caps;
  if (room_) share_out(std::max(0.F, free), caps, shares);
  for (size_t i = 0; i < tracks_.size(); ++i) tracks_[i].base += shares[i];
}

// https://drafts.csswg.org/css-grid/#algo-find-fr-size
float GridTracks::fraction_filling(GridSpan span, float room) const {
  for (float fraction = max_length;;) {
    float leftover = room - size_of(span);
    float flex = 0;
    for (const Track& track : tracks_in(span)) {
      if (track.flex == 0 || track.flex * fraction < track.base) continue;
      leftover += track.base;
      flex += track.flex;
    }
    const float next = std::max(0.F, leftover) / std::max(1.F, flex);
    if (!(next < fraction)) return fraction;
    fraction = next;
  }
}

void GridTracks::expand_flexible(std::span<const GridDemand> demands) {
  float fraction = 0;
  if (room_) {
    fraction = fraction_filling({0, static_cast<int>(tracks_.size())}, *room_);
  } else {
    for (const Track& track : tracks_)
      if (track.flex > 0) fraction = std::max(fraction, track.base / std::max(1.F, track.flex));
    for (const GridDemand& demand : demands)
      fraction = std::max(fraction, fraction_filling(demand.span, demand.content.max));
  }
  for (Track& track : tracks_) track.base = std::max(track.base, snap(track.flex * fraction));
}

void GridTracks::size(std::vector<GridDemand> demands, Goal goal) {
  const auto flexible =
      std::ranges::partition(demands, [this](const GridDemand& demand) { return !is_flexible(demand.span); });
  const auto span_size = [](const GridDemand& demand) { return demand.span.size(); };
  std::ranges::sort(demands.begin(), flexible.begin(), {}, span_size);
  for (auto first = demands.begin(); first != flexible.begin();) {
    const auto last = std::ranges::upper_bound(first, flexible.begin(), span_size(*first), {}, span_size);
    grow_bases({first, last});
    grow_limits({first, last});
    first = last;
  }
  grow_bases(flexible);
  if (goal == Goal::MinContent) return;
  maximize(room_.value_or(0) - total());
  expand_flexible(flexible);
}

void GridTracks::align(const Alignment& alignment, float room) {
  float free = room - total();
  const auto stretchy = std::ranges::count(tracks_, Sizing::Auto, &Track::max);
  if (alignment.stretches() && free > 0 && stretchy > 0) {
    for (Track& track : tracks_) track.base += track.max == Sizing::Auto ? free / stretchy : 0;
    free = 0;
  }
  const Alignment::Spread spread =
      alignment.spread(free, std::ranges::count(tracks_, false, &Track::is_collapsed));
  float position = spread.start;
  for (Track& track : tracks_) {
    track.position = snap(position);
    if (!track.is_collapsed) position += track.base + gap_ + spread.between;
    track.base = snap(track.base);
  }
}

std::vector<float> GridTracks::sizes() const {
  std::vector<float> sizes;
  for (const Track& track : tracks_) sizes.push_back(track.base);
  return sizes;
}

}  // namespace skiff::web::layout
