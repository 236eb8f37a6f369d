#include "host/io/stream.h"

#include <sys/socket.h>

#include <cerrno>

namespace skiff::io {
namespace {

constexpr size_t max_batch_bytes = 32U << 10U;

}  // namespace

Stream::Stream(Fd socket, std::function<void(std::string_view)> on_data)
    : socket_(std::move(socket)),
      watcher_(socket_.get(),
               [this](Readiness readiness) { readiness == Readiness::Readable ? receive() : flush(); }),
      on_data_(std::move(on_data)) {
  set_reading(true);
}

Stream::~Stream() {
  if (batch_.is_running()) flush();
}

void Stream::write(std::string_view bytes) {
  const bool was_idle = unsent_.empty() || batch_.is_running();
  unsent_ += bytes;
  if (was_idle) flush();
}

void Stream::write_soon(std::string_view bytes) {
  if (unsent_bytes() + bytes.size() > max_batch_bytes) return write(bytes);
  if (unsent_.empty()) batch_.start(0, [this] { flush(); });
  unsent_ += bytes;
}

void Stream::finish() {
  finishing_ = true;
  flush();
}

void Stream::receive() {
  static std::array<char, 128U << 10U> buffer;
  const ssize_t size = recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (size <= 0) set_reading(false);
  const auto deliver = on_data_;
  deliver(std::string_view(buffer.data(), std::max<ssize_t>(size, 0)));
}

void Stream::flush() {
  batch_.cancel();
  while (unsent_bytes() > 0) {
    const ssize_t size = send(socket_.get(), &unsent_[sent_], unsent_bytes(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) break;
    // After an error the bytes have nowhere to go, and reading reports the end.
    sent_ = size < 0 ? unsent_.size() : sent_ + size;
  }
  if (sent_ >= unsent_.size() / 2) {
    unsent_ = unsent_.substr(std::exchange(sent_, 0));
    unsent_.shrink_to_fit();
  }
  watcher_.watch(Readiness::Writable, !unsent_.empty());
  if (finishing_ && unsent_.empty()) shutdown(socket_.get(), SHUT_WR);
}

std::vector<std::string> RecordSplitter::feed(std::string_view bytes) {
  std::vector<std::string> records;
  for (size_t end = bytes.find(delimiter_); end != std::string_view::npos; end = bytes.find(delimiter_)) {
    partial_ += bytes.substr(0, end);
    records.push_back(take_unfinished());
    bytes.remove_prefix(end + 1);
  }
  partial_ += bytes;
  return records;
}

}  // namespace skiff::io
