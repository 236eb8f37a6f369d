#pragma once

#include <optional>

#include "host/io/fd.h"
#include "host/io/loop.h"

namespace skiff::io {

// Calls back once, when another process has ended.
class ExitWatcher {
 public:
  // Fails if there is no such process.
  Result<void> watch(int pid, std::function<void()> callback);

 private:
  void check_later(int pid);

  std::function<void()> callback_;
  Fd handle_;
  std::optional<FdWatcher> watcher_;
  Timer timer_;
};

}  // namespace skiff::io
