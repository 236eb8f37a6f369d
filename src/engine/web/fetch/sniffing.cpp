#include "engine/web/fetch/sniffing.h"

#include <algorithm>

#include "base/strings.h"

namespace skiff::web {
namespace {

constexpr size_t examined_bytes = 1024;

bool is_binary_byte(unsigned char byte) { return byte < ' ' && !is_ascii_whitespace(byte) && byte != 0x1B; }

}  // namespace

bool needs_sniffing(const FetchRequest& request, const ResponseHead& response) {
  return request.mode == RequestMode::Navigate && response.url.is_http() && !response.headers.mime_type();
}

std::optional<std::string_view> sniff_type(const ResponseHead& response, std::string_view start,
                                           bool is_whole) {
  if (starts_with_ignoring_case(response.headers.get("X-Content-Type-Options").value_or(""), "nosniff"))
    return "text/plain";
  start = start.substr(0, examined_bytes);
  // As in Chromium, a tag's name need not end here.
  for (const char* opening : {"<!doctype html", "<html", "<head", "<script", "<iframe", "<h1", "<div",
                              "<font", "<table", "<a", "<style", "<title", "<b", "<p", "<!--"})
    if (starts_with_ignoring_case(trim(start), opening)) return "text/html";
  if (start.starts_with("<?xml")) return "text/xml";
  if (!is_whole && start.size() < examined_bytes) return std::nullopt;
  const bool is_utf16 = start.starts_with("\xFE\xFF") || start.starts_with("\xFF\xFE");
  return is_utf16 || std::ranges::none_of(start, is_binary_byte) ? "text/plain" : "application/octet-stream";
}

}  // namespace skiff::web
