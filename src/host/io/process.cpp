#include "host/io/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>

#include "base/strings.h"

namespace skiff::io {
namespace {

// The same number on every architecture; the toolchain's kernel headers are older than the call.
constexpr long pidfd_open_call = 434;

std::vector<char*> to_pointers(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool has_ended(int pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void wait_for_end(int pid, Milliseconds limit) {
  const Fd handle(static_cast<int>(syscall(pidfd_open_call, pid, 0)));
  const Milliseconds end = now() + limit;
  while (!has_ended(pid) && now() < end) {
    pollfd ended{.fd = handle.get(), .events = POLLIN};
    poll(&ended, 1, handle ? static_cast<int>(std::max<Milliseconds>(end - now(), 0)) : 1);
  }
}

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::spawn(const Command& command) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (command.standard_error != STDERR_FILENO)
    posix_spawn_file_actions_adddup2(&actions, command.standard_error, STDERR_FILENO);

  // Copies above the targets, so that placing one descriptor cannot overwrite the next.
  std::vector<Fd> copies;
  const int first_free = 3 + static_cast<int>(command.descriptors.size());
  for (const int fd : command.descriptors) {
    const int target = 3 + static_cast<int>(copies.size());
    copies.emplace_back(fcntl(fd, F_DUPFD_CLOEXEC, first_free));
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(), target);
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_USEVFORK);

  std::vector<std::string> arguments = command.arguments;
  arguments.insert(arguments.begin(), command.program);
  std::vector<std::string> variables = command.environment;
  pid_t pid = 0;
  const int error = posix_spawn(&pid, command.program.c_str(), &actions, &attributes,
                                to_pointers(arguments).data(), to_pointers(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) return std::make_unique<ChildProcess>(pid);
  errno = error;
  return system_failure(concat("cannot start ", command.program));
}

int ChildProcess::finish(Milliseconds grace) {
  if (status_) return *status_;
  wait_for_end(pid_, grace);
  // The child is not reaped yet, so its id still names our group and no stranger's.
  kill(-pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
  status_ = status;
  return status;
}

std::string describe_wait_status(int status) {
  if (!WIFSIGNALED(status)) return concat("exit code ", WEXITSTATUS(status));
  return concat("signal ", WTERMSIG(status), " (", strsignal(WTERMSIG(status)), ")");
}

std::string executable_folder() {
  std::array<char, PATH_MAX> buffer{};
  const ssize_t size = readlink("/proc/self/exe", buffer.data(), buffer.size());
  const std::string_view path(buffer.data(), std::max<ssize_t>(size, 0));
  return std::string(path.substr(0, path.rfind('/')));
}

std::optional<std::string> find_on_path(std::string_view program) {
  const std::string path = environment_variable("PATH").value_or("/usr/bin:/bin");
  for (const std::string_view folder : split(path, ':')) {
    std::string candidate = concat(folder, "/", program);
    if (!folder.empty() && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = getenv(name.c_str());
  if (!value || !*value) return std::nullopt;
  return value;
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char* const* entry = environ; *entry; ++entry) entries.emplace_back(*entry);
  return entries;
}

}  // namespace skiff::io
