#pragma once

#include <functional>
#include <list>
#include <optional>

#include "base/result.h"
#include "engine/runtime/event_loop.h"

namespace skiff::page {

class Page;

enum class LoadState : uint8_t { DomContentLoaded, Load, NetworkAlmostIdle, NetworkIdle, Settled, Done };
std::optional<LoadState> parse_load_state(std::string_view name);

struct Wait {
  // Met, or failed, when it returns true or an error.
  std::function<Result<bool>()> condition;
  // Hears whether the condition was met.
  std::function<void(Result<bool>)> on_end;
  // Real time; absent is for ever.
  std::optional<double> timeout_ms;
  // How much page time the fast clock may skip on its behalf.
  double skip_budget_ms = 0;
  // Cheap conditions are looked at after every task.
  bool is_cheap = false;
  // It may come true with no task to show for it, as `Date.now() > t` does.
  bool depends_on_time = false;
  // Only this document can meet it.
  bool is_tied_to_document = false;
};

// Conditions that clients wait for, and the fast clock that shortens the waiting.
class Waits {
 public:
  explicit Waits(Page& page) : page_(page) {}

  void add(Wait wait);
  std::function<Result<bool>()> condition_for(LoadState state);
  // What keeps the page from being done, for a person or a model.
  std::string describe_pending() const;

  // The page leaves this process. Waits that are tied to its document fail; the host asks again for the rest.
  void abandon();

  void after_task();
  // True if it ended a wait or moved the clock.
  bool on_idle();

 private:
  struct Pending {
    Wait wait;
    runtime::TimerId deadline;
  };

  bool has_reached(LoadState state, double began_ms) const;
  bool is_loaded() const;
  bool is_quiet_for(double duration_ms, size_t allowed_requests, double not_before_ms) const;
  void wake_within(double delay_ms) const;
  bool has_outside_work() const;
  bool check(bool only_cheap = false);
  void end(std::list<Pending>::iterator pending, Result<bool> outcome);
  bool skip_to_next_timer();

  Page& page_;
  std::list<Pending> pending_;
  double last_check_ms_ = 0;
  // Only has to wake the loop, at a moment when a condition may have come true by time alone.
  mutable runtime::TimerId wake_timer_;
};

}  // namespace skiff::page
