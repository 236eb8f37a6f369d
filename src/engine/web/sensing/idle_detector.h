#pragma once

#include "engine/js/promise.h"
#include "engine/web/dom/event_target.h"

namespace skiff::web {

class AbortSignal;
class GlobalScope;
struct IdleOptions;

// The user is active, and the screen unlocked, until a client says otherwise.
// https://wicg.github.io/idle-detection/
class IdleDetector final : public EventTarget {
  SKIFF_INTERFACE(IdleDetector);

 public:
  explicit IdleDetector(GlobalScope& global) : global_(&global) {}
  static IdleDetector* create();
  static Result<js::Promise*> request_permission();

  std::optional<std::string_view> user_state() const;
  std::optional<std::string_view> screen_state() const;
  Result<js::Promise*> start(const IdleOptions& options);

  static void update_all(GlobalScope& global);

  void Trace(js::Visitor* visitor) const override;

 private:
  struct State {
    bool is_active;
    bool is_unlocked;

    bool operator==(const State&) const = default;
  };

  void update_soon();

  js::Member<GlobalScope> global_;
  js::Member<AbortSignal> signal_;
  std::optional<State> state_;
};

}  // namespace skiff::web
