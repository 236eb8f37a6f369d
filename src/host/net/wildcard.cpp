#include "host/net/wildcard.h"

#include "base/strings.h"

namespace skiff::net {

bool matches_wildcard(std::string_view pattern, std::string_view text) {
  const std::vector<std::string_view> pieces = split(pattern, '*');
  if (pieces.size() <= 1) return pattern == text;
  if (!text.starts_with(pieces.front())) return false;
  text.remove_prefix(pieces.front().size());
  // The earliest place for each piece leaves the most room for the rest, so nothing is tried twice.
  for (const std::string_view piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
    const size_t place = text.find(piece);
    if (place == std::string_view::npos) return false;
    text.remove_prefix(place + piece.size());
  }
  return text.ends_with(pieces.back());
}

}  // namespace skiff::net
