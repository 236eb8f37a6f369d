#include "host/agent/repl/keyboard.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace skiff::agent {

Keyboard::Keyboard() : wake_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

std::optional<char> Keyboard::next_byte() {
  while (position_ == unread_.size()) {
    if (has_ended_) return std::nullopt;
    std::array<pollfd, 2> sources{{{wake_.get(), POLLIN}, {STDIN_FILENO, POLLIN}}};
    if (poll(sources.data(), sources.size(), -1) < 0) continue;
    if (sources[0].revents) return std::nullopt;
    std::array<char, 4096> buffer;
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    has_ended_ = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
    unread_.assign(buffer.data(), std::max<ssize_t>(size, 0));
    position_ = 0;
  }
  return unread_[position_++];
}

bool Keyboard::has_more() {
  constexpr int key_gap_ms = 40;
  pollfd input{STDIN_FILENO, POLLIN};
  return position_ < unread_.size() || poll(&input, 1, key_gap_ms) > 0;
}

void Keyboard::break_off() { eventfd_write(wake_.get(), 1); }

void Keyboard::resume() {
  eventfd_t count = 0;
  eventfd_read(wake_.get(), &count);
}

}  // namespace skiff::agent
