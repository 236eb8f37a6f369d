#include "host/browser/light/zygote.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include <cerrno>

#include "base/startup_pages.h"
#include "base/strings.h"
#include "host/browser/light/font_cache.h"
#include "host/io/log.h"

namespace skiff::browser {
namespace {

using channel::ZygoteMessage;

constexpr io::Milliseconds exit_grace = 500;

// An engine's standard error goes to the log, so that no page's process holds the user's terminal.
void log_diagnostics(std::string_view bytes) {
  static log::Level level = log::Level::Info;
#ifdef SKIFF_SANITIZED
  if (bytes.contains("Sanitizer") || bytes.contains("runtime error")) level = log::Level::Error;
#endif
  for (const std::string_view line : split(bytes, '\n'))
    if (!trim(line).empty()) log::write(level, "engine", line);
}

}  // namespace

Zygote::~Zygote() {
  if (process_) stop();
}

Result<void> Zygote::start() {
  auto [ours, theirs] = TRY(io::socket_pair(SOCK_SEQPACKET));
  auto [our_errors, their_errors] = TRY(io::socket_pair(SOCK_STREAM));
  io::Command command{.program = io::executable_folder() + "/skiff-engine",
                      .arguments = {"--max-heap-mb", concat(options_.max_heap_mb)},
                      .environment = font_cache_environment(),
                      .descriptors = {theirs.get()},
                      .standard_error = their_errors.get()};
  if (!options_.v8_flags.empty())
    command.arguments.insert(command.arguments.end(), {"--v8-flags", options_.v8_flags});
  if (const auto interval = io::environment_variable("SKIFF_GC_STRESS"))
    command.arguments.insert(command.arguments.end(), {"--gc-stress", *interval});
  if (options_.require_sandbox) command.arguments.emplace_back("--require-sandbox");
  if (!releases_startup_pages) command.arguments.emplace_back("--keep-startup-pages");
  process_ = TRY(io::ChildProcess::spawn(command));

  diagnostics_ = std::make_unique<io::Stream>(std::move(our_errors), log_diagnostics);
  control_ = std::move(ours);
  // A zygote that stops reading must not stop the host.
  const timeval send_limit{.tv_sec = 5};
  setsockopt(control_.get(), SOL_SOCKET, SO_SNDTIMEO, &send_limit, sizeof send_limit);
  watcher_.emplace(control_.get(), [this](io::Readiness) { receive(); }).watch(io::Readiness::Readable, true);
  return {};
}

int Zygote::stop() {
  watcher_.reset();
  control_ = io::Fd();
  return std::exchange(process_, nullptr)->finish(exit_grace);
}

Result<Zygote::Child> Zygote::fork(ExitHandler on_exit) {
  if (!process_) TRY(start());
  auto [ours, theirs] = TRY(io::socket_pair(SOCK_STREAM));
  const ChildId id = ++last_child_;
  // When the zygote has just died, receive() is about to learn why and tell the handler.
  const auto sent = send({ZygoteMessage::Type::Fork, id, 0}, theirs.get());
  if (!sent && errno != EPIPE && errno != ECONNRESET) return std::unexpected(sent.error());
  children_.emplace(id, std::move(on_exit));
  return Child{id, std::move(ours)};
}

void Zygote::kill(ChildId child) {
  if (children_.erase(child) > 0 && process_) std::ignore = send({ZygoteMessage::Type::Kill, child, 0}, -1);
}

Result<void> Zygote::send(ZygoteMessage message, int attached_fd) {
  iovec payload{&message, sizeof message};
  msghdr packet{.msg_iov = &payload, .msg_iovlen = 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  if (attached_fd >= 0) {
    const cmsghdr header{
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(control.data(), &header, sizeof header);
    std::memcpy(control.data() + CMSG_LEN(0), &attached_fd, sizeof attached_fd);
    packet.msg_control = control.data();
    packet.msg_controllen = control.size();
  }
  if (sendmsg(control_.get(), &packet, MSG_NOSIGNAL) < 0)
    return io::system_failure("cannot reach the engine");
  return {};
}

void Zygote::receive() {
  ZygoteMessage message{};
  const ssize_t size = recv(control_.get(), &message, sizeof message, MSG_DONTWAIT);
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (size != sizeof message) {
    const std::string reason = explain_exit(stop());
    while (!children_.empty()) children_.extract(children_.begin()).mapped()(reason);
    return;
  }
  const bool fork_failed = message.type == ZygoteMessage::Type::Forked && message.value < 0;
  if (!fork_failed && message.type != ZygoteMessage::Type::Exited) return;
  const auto child = children_.extract(message.tab);
  if (!child) return;
  errno = -message.value;
  child.mapped()(fork_failed ? io::system_failure("the page's process could not start").error().message
                             : explain_exit(message.value));
}

std::string Zygote::explain_exit(int wait_status) const {
  switch (WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 0) {
    case channel::exit_out_of_memory:
      return concat("the page ran out of memory (--v8-max-heap-mb is ", options_.max_heap_mb, ")");
    case channel::exit_unresponsive:
      return concat("the page's script did not yield (--watchdog-ms is ", options_.watchdog, ")");
    case channel::exit_sandbox_missing: return "a sandbox layer is missing, and --require-sandbox was given";
    default: return concat("the page's process ended with ", io::describe_wait_status(wait_status));
  }
}

}  // namespace skiff::browser
