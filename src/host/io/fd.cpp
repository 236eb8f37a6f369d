#include "host/io/fd.h"

#include <poll.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/strings.h"

namespace skiff::io {

Fd::~Fd() {
  if (fd_ >= 0) close(fd_);
}

std::unexpected<Error> system_failure(std::string_view what) {
  const int code = errno;
  return fail(concat(what, ": ", std::generic_category().message(code)));
}

Result<std::pair<Fd, Fd>> socket_pair(int type) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0) return system_failure("socketpair");
  return std::pair(Fd(ends[0]), Fd(ends[1]));
}

Result<void> write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(fd, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = fd, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return system_failure("write");
    }
  }
  return {};
}

std::string random_hex(size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (getrandom(random.data(), bytes, 0) != static_cast<ssize_t>(bytes)) std::abort();
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  for (const unsigned char byte : random) text.append({digits[byte >> 4U], digits[byte & 15U]});
  return text;
}

}  // namespace skiff::io
