#include "host/io/exit_watcher.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "base/strings.h"

namespace skiff::io {
namespace {

constexpr Milliseconds check_interval = 250;

bool is_gone(int pid) { return kill(pid, 0) != 0 && errno == ESRCH; }

}  // namespace

Result<void> ExitWatcher::watch(int pid, std::function<void()> callback) {
  callback_ = std::move(callback);
  handle_ = Fd(static_cast<int>(syscall(SYS_pidfd_open, pid, 0)));
  if (!handle_) {
    if (is_gone(pid)) return fail(concat("there is no process ", pid));
    // Some container runtimes refuse pidfd_open.
    check_later(pid);
    return {};
  }
  watcher_.emplace(handle_.get(), [this](Readiness) {
    watcher_->watch(Readiness::Readable, false);
    callback_();
  });
  watcher_->watch(Readiness::Readable, true);
  return {};
}

void ExitWatcher::check_later(int pid) {
  timer_.start(check_interval, [this, pid] { is_gone(pid) ? callback_() : check_later(pid); });
}

}  // namespace skiff::io
