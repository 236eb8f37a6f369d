#pragma once

#include "base/json.h"

namespace skiff::devtools {

// While one lives, timers and promise reactions remember the stack that set them up.
class AsyncStacks {
 public:
  // How many such steps back a stack may go.
  explicit AsyncStacks(int64_t depth);
  ~AsyncStacks();
  AsyncStacks(const AsyncStacks&) = delete;
  AsyncStacks& operator=(const AsyncStacks&) = delete;

  // The Runtime.StackTrace that led to the running code; null if none is known.
  static Json parent();

 private:
  int depth_;
};

}  // namespace skiff::devtools
