#pragma once

#include <linux/filter.h>

#include <string>
#include <vector>

#include "base/result.h"

namespace skiff::process {

// Landlock: from here on, this process and its children can read only libraries and fonts, and write nothing.
Result<void> confine_files();

// seccomp: a tab may compute, start threads and use the descriptors that it has. Anything else fails with
// EPERM.
class SyscallFilter {
 public:
  // Without Landlock to say which files, a tab opens none.
  static Result<SyscallFilter> compile(bool allows_opening_files);
  Result<void> apply() const;

 private:
  std::vector<sock_filter> program_;
};

}  // namespace skiff::process
