// https://www.w3.org/TR/WOFF/

#include "engine/web/layout/text/woff.h"

#include <zlib.h>

#include "base/strings.h"

namespace skiff::web::layout {
namespace {

constexpr size_t woff_header_bytes = 44;
constexpr size_t woff_entry_bytes = 20;
constexpr size_t sfnt_header_bytes = 12;
constexpr size_t sfnt_entry_bytes = 16;

size_t number_in(std::string_view bytes) {
  size_t number = 0;
  for (const unsigned char byte : bytes) number = number << 8U | byte;
  return number;
}

std::string four_bytes(size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::optional<std::string> inflated(std::string_view packed, size_t size) {
  if (packed.size() == size) return std::string(packed);
  std::string table(size, '\0');
  uLongf written = size;
  const int status = uncompress(reinterpret_cast<Bytef*>(table.data()), &written,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  return status == Z_OK && written == size ? std::optional(table) : std::nullopt;
}

std::optional<std::string> unpack_woff(std::string_view woff, size_t max_bytes) {
  const size_t count = number_in(woff.substr(12, 2));
  if (woff.size() < woff_header_bytes + count * woff_entry_bytes) return std::nullopt;
  // The header's last three fields only speed up a search, and readers work them out anew.
  std::string directory = concat(woff.substr(4, 4), woff.substr(12, 2), std::string(6, '\0'));
  std::string tables;
  for (size_t index = 0; index < count; ++index) {
    const auto field = [&](size_t number) {
      return woff.substr(woff_header_bytes + index * woff_entry_bytes + 4 * number, 4);
    };
    const size_t offset = number_in(field(1));
    const size_t size = number_in(field(3));
    if (offset > woff.size() || tables.size() + size > max_bytes) return std::nullopt;
    const std::optional<std::string> table = inflated(woff.substr(offset, number_in(field(2))), size);
    if (!table) return std::nullopt;
    directory += concat(field(0), field(4),
                        four_bytes(sfnt_header_bytes + count * sfnt_entry_bytes + tables.size()), field(3));
    tables += *table + std::string(-size % 4, '\0');
  }
  return directory + tables;
}

}  // namespace

std::optional<std::string> unpack_font(std::string bytes, size_t max_bytes) {
  if (bytes.size() < woff_header_bytes || bytes.size() > max_bytes) return std::nullopt;
  const std::string_view signature = std::string_view(bytes).substr(0, 4);
  if (signature == "wOFF") return unpack_woff(bytes, max_bytes);
  if (is_one_of(signature, {std::string_view("\0\1\0\0", 4), "OTTO", "true", "ttcf"})) return bytes;
  return std::nullopt;
}

}  // namespace skiff::web::layout
