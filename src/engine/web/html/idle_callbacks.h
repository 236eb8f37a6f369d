#pragma once

#include "engine/js/callback.h"

// https://w3c.github.io/requestidlecallback/
namespace skiff::web {

class Window;
struct IdleRequestOptions;

class IdleDeadline final : public js::Wrappable {
  SKIFF_INTERFACE(IdleDeadline);

 public:
  // In page time.
  IdleDeadline(double end_ms, bool did_timeout) : end_ms_(end_ms), did_timeout_(did_timeout) {}

  double time_remaining() const;
  bool did_timeout() const { return did_timeout_; }

 private:
  double end_ms_;
  bool did_timeout_;
};

uint32_t request_idle_callback(Window& window, js::Callback* callback, const IdleRequestOptions& options);
void cancel_idle_callback(Window& window, uint32_t id);

}  // namespace skiff::web
