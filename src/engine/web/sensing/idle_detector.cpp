#include "engine/web/sensing/idle_detector.h"

#include "engine/web/dom/abort_signal.h"
#include "engine/web/html/device.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/permissions/permissions.h"
#include "idl/idle_options.h"

namespace skiff::web {
namespace {

constexpr uint64_t min_threshold_ms = 60000;

struct StartedDetectors final : js::Cell {
  std::vector<js::Member<IdleDetector>> all;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, all); }
};

bool is_permitted(const GlobalScope& global) {
  return permission_state(global, "idle-detection") == "granted";
}

}  // namespace

IdleDetector* IdleDetector::create() { return js::make<IdleDetector>(GlobalScope::current()); }

Result<js::Promise*> IdleDetector::request_permission() {
  return js::resolved_promise(is_permitted(GlobalScope::current()) ? "granted" : "denied");
}

std::optional<std::string_view> IdleDetector::user_state() const {
  return state_.transform([](State state) { return state.is_active ? "active" : "idle"; });
}

std::optional<std::string_view> IdleDetector::screen_state() const {
  return state_.transform([](State state) { return state.is_unlocked ? "unlocked" : "locked"; });
}

Result<js::Promise*> IdleDetector::start(const IdleOptions& options) {
  auto& started = global_->supplement<StartedDetectors>().all;
  if (!global_->associated_document())
    return fail(DomError::NotSupported, "Only a window can detect idleness.");
  std::erase_if(started, [](const auto& each) { return each->signal_ && each->signal_->aborted(); });
  if (std::ranges::contains(started, this, [](const auto& each) { return each.Get(); }))
    return fail(DomError::InvalidState, "Idle detector is already started.");
  if (options.threshold.value_or(min_threshold_ms) < min_threshold_ms)
    return fail(JsError::Type, "Minimum threshold is 1 minute.");
  if (options.signal && options.signal->aborted()) return fail(DomError::Abort, "Idle detection aborted.");
  if (!is_permitted(*global_)) return fail(DomError::NotAllowed, "Idle detection permission denied");
  signal_ = options.signal;
  started.emplace_back(this);
  update_soon();
  return js::resolved_promise();
}

void IdleDetector::update_all(GlobalScope& global) {
  for (const auto& detector : global.supplement<StartedDetectors>().all) detector->update_soon();
}

void IdleDetector::update_soon() {
  global_->queue_task([self = js::Persistent<IdleDetector>(this)] {
    if (self->signal_ && self->signal_->aborted()) return;
    const Device& device = device_of(*self->global_->associated_document());
    const State now{device.is_user_active, device.is_screen_unlocked};
    if (std::exchange(self->state_, now) != now) fire_event(*self, "change"_atom);
  });
}

void IdleDetector::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, signal_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
