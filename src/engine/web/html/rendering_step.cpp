#include "engine/web/html/rendering_step.h"

#include "engine/web/html/render_blocking.h"
#include "engine/web/html/slow_handlers.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

constexpr double frame_interval_ms = 1000.0 / 60;

}  // namespace

RenderingStep& RenderingStep::of(Window& window) { return window.supplement<RenderingStep>(); }

void RenderingStep::request(Phase phase, runtime::Task step) {
  if (!global_->is_active()) return;
  steps_.at(std::to_underlying(phase)).push_back(std::move(step));
  schedule();
}

void RenderingStep::schedule() {
  if (std::exchange(is_scheduled_, true)) return;
  // The steps hold Persistents, which would keep a discarded window alive.
  global_->on_deactivation(this, [this] { steps_ = {}; });
  global_->queue_task_after(std::max(0.0, frame_time_ + frame_interval_ms - global_->now()),
                            [this] { run(); });
}

void RenderingStep::run() {
  frame_time_ = global_->now();
  if (Document* document = global_->associated_document(); document && is_render_blocked(*document)) {
    global_->queue_task_after(frame_interval_ms, [this] { run(); });
    return;
  }
  for (std::vector<runtime::Task>& phase : steps_)
    for (runtime::Task& step : std::exchange(phase, {}))
      if (global_->is_active()) step();
  is_scheduled_ = false;
  if (std::ranges::any_of(steps_, [](const auto& phase) { return !phase.empty(); })) schedule();
}

uint32_t RenderingStep::add_callback(js::Callback& callback) {
  if (!std::exchange(wants_callbacks_, true)) request(Phase::AnimationFrames, [this] { run_callbacks(); });
  callbacks_[++last_id_] = &callback;
  return last_id_;
}

void RenderingStep::run_callbacks() {
  wants_callbacks_ = false;
  for (const uint32_t last = last_id_; !callbacks_.empty() && callbacks_.begin()->first <= last;) {
    const js::Callback* callback = callbacks_.extract(callbacks_.begin()).mapped();
    const HandlerTimer timing(*global_, "requestAnimationFrame", /*is_recurring=*/true);
    callback->call_and_report(js::undefined, frame_time_);
  }
}

void RenderingStep::Trace(js::Visitor* visitor) const { js::trace(visitor, global_, callbacks_); }

uint32_t request_animation_frame(Window& window, js::Callback* callback) {
  return RenderingStep::of(window).add_callback(*callback);
}

void cancel_animation_frame(Window& window, uint32_t id) { RenderingStep::of(window).remove_callback(id); }

}  // namespace skiff::web
