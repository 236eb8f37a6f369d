#include "host/browser/light/sandbox_check.h"

#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/strings.h"
#include "host/io/log.h"

namespace skiff::browser {
namespace {

std::vector<std::string> missing_layers() {
  std::vector<std::string> missing;
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) < 1)
    missing.push_back(concat("Landlock is not available (", std::strerror(errno), ')'));
  // A kernel that takes filters objects only to the address of this one.
  if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, nullptr) < 0 && errno != EFAULT)
    missing.push_back(concat("seccomp is not available (", std::strerror(errno), ')'));
  return missing;
}

}  // namespace

Result<void> check_sandbox(bool is_required) {
#ifdef SKIFF_SANITIZED
  if (is_required) return fail("a sanitizer build has no sandbox, and --require-sandbox was given");
#endif
  static bool has_warned = false;
  const std::string missing = join(missing_layers(), " and ");
  if (missing.empty()) return {};
  if (is_required) return fail(concat(missing, ", and --require-sandbox was given"));
  if (!std::exchange(has_warned, true))
    log::warn("engine", concat("tabs run in a weaker sandbox: ", missing));
  return {};
}

}  // namespace skiff::browser
