#include "engine/web/crypto/random.h"

#include <sys/random.h>

#include <cerrno>

namespace skiff::web {

void fill_with_random_bytes(std::span<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t filled = getrandom(bytes.data(), bytes.size(), 0);
    if (filled < 0 && errno != EINTR) std::abort();
    if (filled > 0) bytes = bytes.subspan(filled);
  }
}

std::string generate_uuid() {
  constexpr std::string_view digits = "0123456789abcdef";
  constexpr std::string_view pattern = "xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx";
  std::string uuid(pattern);
  fill_with_random_bytes(uuid);
  for (size_t index = 0; index < pattern.size(); ++index) {
    const auto random = static_cast<uint8_t>(uuid[index]);
    uuid[index] = pattern[index];
    if (pattern[index] == 'x') uuid[index] = digits[random % 16];
    if (pattern[index] == 'v') uuid[index] = digits[8 + (random % 4)];
  }
  return uuid;
}

}  // namespace skiff::web
