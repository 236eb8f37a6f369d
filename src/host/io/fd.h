#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace skiff::io {

// An open descriptor, closed when this ends.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd();

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

// "<what>: <errno's text>"
std::unexpected<Error> system_failure(std::string_view what);

Result<std::pair<Fd, Fd>> socket_pair(int type);
// Blocks until all is written.
Result<void> write_all(int fd, std::string_view bytes);
// Unpredictable upper-case hexadecimal digits, two per byte.
std::string random_hex(size_t bytes);

}  // namespace skiff::io
