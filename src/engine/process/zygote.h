#pragma once

#include <sys/types.h>

#include <cstdio>
#include <optional>

#include "engine/process/sandbox.h"
#include "engine/process/tab.h"

namespace skiff::process {

struct ZygoteOptions {
  size_t max_heap_mb = 1024;
  bool requires_sandbox = false;
};

// A blank tab and its sandbox, ready to be copied. The process must have no other thread.
class Zygote {
 public:
  explicit Zygote(const ZygoteOptions& options);
  // The child's id, or minus errno.
  pid_t fork_tab(int socket);

 private:
  void report_missing_layer(const Error& error) const;

  bool requires_sandbox_;
  // Opened before the sandbox hides it.
  std::FILE* memory_map_ = std::fopen("/proc/self/maps", "re");
  uint64_t forks_ = 0;
  Tab tab_;
  std::optional<SyscallFilter> filter_;
};

// Serves the host's control socket until it closes.
Result<void> run_zygote(const ZygoteOptions& options);

}  // namespace skiff::process
