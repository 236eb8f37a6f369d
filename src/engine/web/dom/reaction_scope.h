#pragma once

#include <cstddef>

namespace skiff::web {

// Custom element reactions that are queued during its life run when it ends. Outside any, they run in a
// microtask. https://html.spec.whatwg.org/#cereactions
class ReactionScope {
 public:
  ReactionScope() : outer_(innermost) { innermost = this; }
  ~ReactionScope() {
    innermost = outer_;
    if (queued_ > 0) run_reactions();
  }
  ReactionScope(const ReactionScope&) = delete;
  ReactionScope& operator=(const ReactionScope&) = delete;

  // Counts one more element for the innermost scope. False if there is no scope.
  static bool claim_element() { return innermost && ++innermost->queued_; }

 private:
  void run_reactions() const;

  // Only the main thread has nodes.
  static inline ReactionScope* innermost = nullptr;
  ReactionScope* outer_;
  size_t queued_ = 0;
};

}  // namespace skiff::web
