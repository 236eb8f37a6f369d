#include "engine/runtime/activity.h"

#include <array>
#include <utility>

#include "engine/runtime/clock.h"

namespace skiff::runtime {
namespace {

thread_local std::array<bool, std::to_underlying(Activity::Layout) + 1> is_under_way{};

}  // namespace

std::vector<ActivityListener*>& ActivityListener::all() {
  thread_local std::vector<ActivityListener*> listeners;
  return listeners;
}

ActivitySpan::ActivitySpan(Activity activity) : activity_(activity) {
  if (!ActivityListener::all().empty() && !std::exchange(is_under_way.at(std::to_underlying(activity)), true))
    start_ms_ = page_time_ms();
}

ActivitySpan::~ActivitySpan() {
  if (!start_ms_) return;
  is_under_way.at(std::to_underlying(activity_)) = false;
  const double duration_ms = page_time_ms() - *start_ms_;
  for (ActivityListener* listener : ActivityListener::all())
    listener->did_work(activity_, *start_ms_, duration_ms);
}

void note_mark(std::string_view category, std::string_view name, double start_ms,
               std::optional<double> duration_ms) {
  for (ActivityListener* listener : ActivityListener::all())
    listener->did_mark(category, name, start_ms, duration_ms);
}

}  // namespace skiff::runtime
