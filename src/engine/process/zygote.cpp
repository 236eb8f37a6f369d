#include "engine/process/zygote.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "base/startup_pages.h"
#include "base/strings.h"
#include "engine/js/vm.h"
#include "engine/process/warm_up.h"
#include "engine/web/html/window.h"

namespace skiff::process {
namespace {

using channel::ZygoteMessage;

constexpr int control = channel::zygote_control_fd;

// V8 marks its pages MADV_DONTFORK, and a child would die on touching them.
void let_children_inherit_memory(std::FILE* maps) {
  if (!maps) return;
  std::rewind(maps);
  std::vector<std::pair<uintptr_t, uintptr_t>> ranges;
  for (std::array<char, 4352> line{}; std::fgets(line.data(), line.size(), maps);) {
    char* rest = nullptr;
    const uintptr_t start = std::strtoull(line.data(), &rest, 16);
    if (!std::strchr(rest, '/')) ranges.emplace_back(start, std::strtoull(rest + 1, nullptr, 16));
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives addresses as text
  for (const auto [start, end] : ranges) madvise(reinterpret_cast<void*>(start), end - start, MADV_DOFORK);
}

void tell_host(ZygoteMessage::Type type, uint32_t tab, int32_t value) {
  const ZygoteMessage message{type, tab, value};
  send(control, &message, sizeof message, MSG_NOSIGNAL);
}

struct Request {
  ZygoteMessage message{};
  int socket = -1;
};

// Nothing once the host has gone.
std::optional<Request> receive_request() {
  Request request;
  iovec data{&request.message, sizeof request.message};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> attached{};
  msghdr header{
      .msg_iov = &data, .msg_iovlen = 1, .msg_control = attached.data(), .msg_controllen = attached.size()};
  if (recvmsg(control, &header, 0) != sizeof request.message) return std::nullopt;
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&header); rights && rights->cmsg_type == SCM_RIGHTS)
    std::memcpy(&request.socket, CMSG_DATA(rights), sizeof request.socket);
  return request;
}

class Children {
 public:
  void add(pid_t pid, uint32_t tab) { tabs_[pid] = tab; }

  // Only a child that has not been reaped: its id cannot have passed to another process.
  void kill_tab(uint32_t wanted) const {
    for (const auto [pid, tab] : tabs_)
      if (tab == wanted) kill(pid, SIGKILL);
  }

  void reap_ended() {
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;)
      if (const auto ended = tabs_.extract(pid))
        tell_host(ZygoteMessage::Type::Exited, ended.mapped(), status);
  }

  void end_all() const {
    for (const auto [pid, tab] : tabs_) kill(pid, SIGKILL);
    for (const auto [pid, tab] : tabs_) waitpid(pid, nullptr, 0);
  }

 private:
  std::unordered_map<pid_t, uint32_t> tabs_;
};

int watch_for_ended_children() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  return signalfd(-1, &signals, SFD_NONBLOCK);
}

}  // namespace

Zygote::Zygote(const ZygoteOptions& options) : requires_sandbox_(options.requires_sandbox) {
  // A core file would hold what the user's pages did.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  {
    const v8::HandleScope handles(js::isolate());
    std::ignore = page::Page::open_pages().front()->main_frame().window().main_realm().context();
  }
  let_children_inherit_memory(memory_map_);
#ifndef SKIFF_SANITIZED  // The sanitizers read /proc and start a symboliser.
  const Result<void> confined = confine_files();
  if (!confined) report_missing_layer(confined.error());
  Result<SyscallFilter> filter = SyscallFilter::compile(confined.has_value());
  if (filter)
    filter_ = std::move(*filter);
  else
    report_missing_layer(filter.error());
#endif
  release_startup_pages();
}

void Zygote::report_missing_layer(const Error& error) const {
  std::fprintf(stderr, "skiff: %s: %s\n",
               requires_sandbox_ ? "the sandbox is incomplete" : "tabs run in a weaker sandbox",
               error.message.c_str());
  if (requires_sandbox_) _exit(channel::exit_sandbox_missing);
}

pid_t Zygote::fork_tab(int socket) {
  // Not before the first, which may be the only one.
  if (++forks_ == 2) {
    warm_up();
    let_children_inherit_memory(memory_map_);
    release_startup_pages();
  }
  const pid_t zygote = getpid();
  const pid_t child = fork();
  if (child != 0) return child < 0 ? -errno : child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != zygote) _exit(0);
  // The tab's socket takes the control socket's place, and nothing else stays but standard error.
  dup2(socket, control);
  if (syscall(SYS_close_range, control + 1, ~0U, 0) != 0)
    for (int fd = control + 1; fd <= std::max(socket, 64); ++fd) close(fd);
  if (const Result<void> filtered = filter_ ? filter_->apply() : Result<void>(); !filtered)
    report_missing_layer(filtered.error());
  js::begin_gc_stress();
  tab_.run(control);
}

Result<void> run_zygote(const ZygoteOptions& options) {
  // Ctrl-C reaches the whole process group, and the host decides what it means.
  std::signal(SIGINT, SIG_IGN);
  auto& zygote = *new Zygote(options);
  Children children;
  std::array watched{pollfd{control, POLLIN}, pollfd{watch_for_ended_children(), POLLIN}};
  for (;;) {
    if (poll(watched.data(), watched.size(), -1) < 0) continue;
    if (signalfd_siginfo ended{}; watched[1].revents && read(watched[1].fd, &ended, sizeof ended) > 0)
      children.reap_ended();
    if (!watched[0].revents) continue;
    const std::optional<Request> request = receive_request();
    if (!request) break;
    if (request->message.type == ZygoteMessage::Type::Kill) {
      children.kill_tab(request->message.tab);
      continue;
    }
    const pid_t child = request->socket < 0 ? -EBADF : zygote.fork_tab(request->socket);
    close(request->socket);
    if (child > 0) children.add(child, request->message.tab);
    tell_host(ZygoteMessage::Type::Forked, request->message.tab, child);
  }
  children.end_all();
  return {};
}

}  // namespace skiff::process
