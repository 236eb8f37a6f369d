#include "host/io/signal_watcher.h"

#include <sys/socket.h>

#include <atomic>

namespace skiff::io {
namespace {

std::atomic<int> wake_socket = -1;

void wake_loop(int) {
  const int interrupted_errno = errno;
  send(wake_socket, "!", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
  errno = interrupted_errno;
}

}  // namespace

SignalWatcher::SignalWatcher(std::initializer_list<int> signals, std::function<void()> callback) {
  auto ends = socket_pair(SOCK_STREAM);
  // With no descriptor to spare, the signals keep their meaning.
  if (!ends) return;
  sender_ = std::move(ends->first);
  wake_socket = sender_.get();
  receiver_ = std::make_unique<Stream>(std::move(ends->second),
                                       [callback = std::move(callback)](std::string_view) { callback(); });
  struct sigaction action{};
  action.sa_handler = wake_loop;
  action.sa_flags = SA_RESTART;
  for (const int signal : signals) sigaction(signal, &action, &replaced_[signal]);
}

SignalWatcher::~SignalWatcher() {
  for (const auto& [signal, action] : replaced_) sigaction(signal, &action, nullptr);
}

}  // namespace skiff::io
