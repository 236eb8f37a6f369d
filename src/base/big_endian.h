#pragma once

#include <cstdint>
#include <string_view>

namespace skiff {

// Of at most eight bytes.
constexpr uint64_t read_big_endian(std::string_view bytes) {
  uint64_t number = 0;
  for (const unsigned char byte : bytes) number = (number << 8U) | byte;
  return number;
}

}  // namespace skiff
