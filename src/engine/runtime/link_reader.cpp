#include "engine/runtime/link_reader.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "engine/runtime/throttle.h"

namespace skiff::runtime {
namespace {

constexpr int tick_ms = 100;
constexpr int throttled_tick_ms = 2;

}  // namespace

LinkReader::LinkReader(int socket, std::function<void(channel::Message)> on_message,
                       std::function<void()> on_tick)
    : socket_(socket),
      wake_fd_(eventfd(0, EFD_NONBLOCK)),
      on_message_(std::move(on_message)),
      on_tick_(std::move(on_tick)) {
  if (wake_fd_ < 0) _exit(1);
  std::thread([this] { tick_forever(); }).detach();
}

void LinkReader::read(double limit_ms) {
  constexpr int64_t billion = 1'000'000'000;
  const auto nanoseconds = static_cast<int64_t>(std::clamp(limit_ms, 0.0, 1e9) * 1e6);
  const timespec limit{nanoseconds / billion, nanoseconds % billion};
  std::array watched{pollfd{socket_, POLLIN}, pollfd{wake_fd_, POLLIN}};
  if (ppoll(watched.data(), watched.size(), &limit, nullptr) <= 0) return;
  if (eventfd_t count = 0; watched[1].revents) eventfd_read(wake_fd_, &count);
  if (watched[0].revents) read_available();
}

void LinkReader::interrupt() { eventfd_write(wake_fd_, 1); }

void LinkReader::tick_forever() {
  for (bool has_read = false;;) {
    // There may be more behind what it has just read.
    pollfd watched{is_eager_ || has_read ? socket_ : -1, POLLIN};
    poll(&watched, 1, throttle::is_on() ? throttled_tick_ms : tick_ms);
    on_tick_();
    has_read = read_available();
    if (has_read) interrupt();
  }
}

bool LinkReader::read_available() {
  static std::array<char, 128U << 10U> buffer;
  const std::scoped_lock lock(reading_);
  const ssize_t size = recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return false;
  if (size <= 0) _exit(0);
  decoder_.feed({buffer.data(), static_cast<size_t>(size)});
  for (;;) {
    Result<std::optional<channel::Message>> next = decoder_.next();
    if (!next) _exit(1);
    if (!*next) return true;
    on_message_(std::move(**next));
  }
}

}  // namespace skiff::runtime
