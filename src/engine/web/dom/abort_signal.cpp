#include "engine/web/dom/abort_signal.h"

#include "engine/web/html/global_scope.h"

namespace skiff::web {

AbortSignal* AbortSignal::abort(js::Local reason) {
  auto* signal = js::make<AbortSignal>();
  signal->set_reason(reason);
  return signal;
}

AbortSignal* AbortSignal::timeout(uint64_t milliseconds) {
  auto* signal = js::make<AbortSignal>();
  GlobalScope::current().queue_task_after(
      static_cast<double>(milliseconds), [held = js::Persistent<AbortSignal>(signal)] {
        held->signal_abort(js::to_exception({DomError::Timeout, "signal timed out"}));
      });
  return signal;
}

// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
AbortSignal* AbortSignal::any(const std::vector<AbortSignal*>& signals) {
  for (const AbortSignal* signal : signals)
    if (signal->aborted_) return abort(signal->reason());

  auto* result = js::make<AbortSignal>();
  result->is_dependent_ = true;
  for (AbortSignal* signal : signals) {
    if (!signal->is_dependent_) result->follow(*signal);
    for (const auto& source : signal->sources_) result->follow(*source);
  }
  return result;
}

void AbortSignal::follow(AbortSignal& source) {
  if (std::ranges::contains(sources_, js::Member<AbortSignal>(&source))) return;
  sources_.emplace_back(&source);
  source.dependents_.emplace_back(this);
}

Result<void> AbortSignal::throw_if_aborted() const {
  if (!aborted_) return {};
  js::isolate()->ThrowException(reason());
  return fail(JsError::Pending, {});
}

void AbortSignal::set_reason(js::Local reason) {
  const bool given = !reason.IsEmpty() && !reason->IsUndefined();
  reason_.set(given ? reason : js::to_exception({DomError::Abort, "signal is aborted without reason"}));
  aborted_ = true;
}

// https://dom.spec.whatwg.org/#abortsignal-signal-abort
void AbortSignal::signal_abort(js::Local reason) {
  if (aborted_) return;
  set_reason(reason);
  js::RootedVector<AbortSignal> dependents;
  for (const auto& dependent : dependents_) {
    if (dependent->aborted_) continue;
    dependent->set_reason(reason_.get());
    dependents.push_back(dependent);
  }
  dependents_.clear();
  run_abort_steps();
  for (AbortSignal* dependent : dependents) dependent->run_abort_steps();
}

void AbortSignal::run_abort_steps() {
  // Steps may remove other algorithms, so they are taken one at a time.
  std::ranges::reverse(algorithms_);
  while (!algorithms_.empty()) {
    const Algorithm algorithm = std::move(algorithms_.back());
    algorithms_.pop_back();
    const js::Persistent<js::Wrappable> owner(algorithm.owner.Get());
    algorithm.steps();
  }
  fire_event(*this, "abort"_atom);
}

void AbortSignal::add_algorithm(js::Wrappable& owner, std::function<void()> steps) {
  if (!aborted_) algorithms_.push_back({&owner, std::move(steps)});
}

void AbortSignal::remove_algorithms(const js::Wrappable& owner) {
  std::erase_if(algorithms_, [&owner](const Algorithm& algorithm) { return algorithm.owner == &owner; });
}

void AbortSignal::Trace(js::Visitor* visitor) const {
  js::trace(visitor, reason_, algorithms_, sources_, dependents_);
  EventTarget::Trace(visitor);
}

void AbortController::Trace(js::Visitor* visitor) const {
  js::trace(visitor, signal_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
