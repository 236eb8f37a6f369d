#pragma once

#include <functional>

#include "engine/js/to_js.h"
#include "engine/web/dom/event_target.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-AbortSignal
class AbortSignal final : public EventTarget {
  SKIFF_INTERFACE(AbortSignal);

 public:
  static AbortSignal* abort(js::Local reason);
  static AbortSignal* timeout(uint64_t milliseconds);
  // A signal that aborts when any of these does.
  static AbortSignal* any(const std::vector<AbortSignal*>& signals);

  bool aborted() const { return aborted_; }
  js::Local reason() const { return reason_.get(); }
  Result<void> throw_if_aborted() const;

  // An empty or undefined reason becomes an AbortError. Needs a realm.
  void signal_abort(js::Local reason);
  // The signal keeps `owner` alive, so `steps` may capture it raw.
  void add_algorithm(js::Wrappable& owner, std::function<void()> steps);
  void remove_algorithms(const js::Wrappable& owner);

  void Trace(js::Visitor* visitor) const override;

 private:
  struct Algorithm {
    js::Member<js::Wrappable> owner;
    std::function<void()> steps;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, owner); }
  };

  void set_reason(js::Local reason);
  void run_abort_steps();
  void follow(AbortSignal& source);

  js::Value reason_;
  std::vector<Algorithm> algorithms_;
  std::vector<js::Member<AbortSignal>> sources_;
  std::vector<js::Member<AbortSignal>> dependents_;
  bool aborted_ = false;
  bool is_dependent_ = false;
};

class AbortController final : public js::Wrappable {
  SKIFF_INTERFACE(AbortController);

 public:
  static AbortController* create() { return js::make<AbortController>(); }

  AbortSignal& signal() const { return *signal_; }
  void abort(js::Local reason) const { signal_->signal_abort(reason); }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<AbortSignal> signal_ = js::make<AbortSignal>();
};

}  // namespace skiff::web
