#pragma once

#include <map>

#include "engine/js/callback.h"
#include "engine/runtime/event_loop.h"

namespace skiff::web {

class GlobalScope;
class Window;

// A window's frames, on the page's clock. One runs only when something has asked for it.
// https://html.spec.whatwg.org/#update-the-rendering
class RenderingStep final : public js::Cell {
 public:
  // In the order in which they run.
  enum class Phase : uint8_t { Events, AnimationFrames, ResizeObservers, IntersectionObservers };

  explicit RenderingStep(GlobalScope& global) : global_(&global) {}
  static RenderingStep& of(Window& window);

  // Runs `step` once, in the next frame, or in this one if its phase is still to come.
  void request(Phase phase, runtime::Task step);
  bool is_requested() const { return is_scheduled_; }

  uint32_t add_callback(js::Callback& callback);
  void remove_callback(uint32_t id) { callbacks_.erase(id); }

  void Trace(js::Visitor* visitor) const override;

 private:
  void schedule();
  void run();
  void run_callbacks();

  js::Member<GlobalScope> global_;
  std::array<std::vector<runtime::Task>, 4> steps_;
  std::map<uint32_t, js::Member<js::Callback>> callbacks_;
  uint32_t last_id_ = 0;
  double frame_time_ = 0;
  bool is_scheduled_ = false;
  bool wants_callbacks_ = false;
};

uint32_t request_animation_frame(Window& window, js::Callback* callback);
void cancel_animation_frame(Window& window, uint32_t id);

}  // namespace skiff::web
