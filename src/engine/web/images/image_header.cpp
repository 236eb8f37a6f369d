#include "engine/web/images/image_header.h"

#include "base/strings.h"
#include "engine/web/html/elements/microsyntaxes.h"

namespace skiff::web {
namespace {

using namespace std::string_view_literals;
using Found = std::optional<ImageHeader>;

// Reads past the end give zeros, and so no size.
class Bytes {
 public:
  explicit Bytes(std::string_view bytes) : bytes_(bytes) {}

  uint32_t at(size_t offset) const {
    return offset < bytes_.size() ? static_cast<unsigned char>(bytes_[offset]) : 0;
  }
  uint32_t big(size_t offset, size_t count) const {
    return count == 0 ? 0 : (big(offset, count - 1) << 8U) | at(offset + count - 1);
  }
  uint32_t little(size_t offset, size_t count) const {
    return count == 0 ? 0 : (little(offset + 1, count - 1) << 8U) | at(offset);
  }
  bool has(size_t offset, std::string_view mark) const {
    return offset <= bytes_.size() && bytes_.substr(offset).starts_with(mark);
  }

 private:
  std::string_view bytes_;
};

Found header(ImageFormat format, double width, double height) {
  if (width <= 0 || height <= 0) return std::nullopt;
  return ImageHeader{format,
                     {static_cast<float>(std::min(width, 1e7)), static_cast<float>(std::min(height, 1e7))}};
}

Found read_jpeg(Bytes bytes) {
  for (size_t at = 2; bytes.at(at) == 0xFF; at += bytes.at(at + 1) == 0xFF ? 1 : 2 + bytes.big(at + 2, 2)) {
    const uint32_t marker = bytes.at(at + 1);
    const bool starts_frame =
        marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    if (starts_frame) return header(ImageFormat::Jpeg, bytes.big(at + 7, 2), bytes.big(at + 5, 2));
  }
  return std::nullopt;
}

Found read_webp(Bytes bytes) {
  constexpr uint32_t bits = 0x3FFF;
  if (bytes.has(12, "VP8X"))
    return header(ImageFormat::WebP, bytes.little(24, 3) + 1, bytes.little(27, 3) + 1);
  if (bytes.has(12, "VP8L"))
    return header(ImageFormat::WebP, (bytes.little(21, 4) & bits) + 1,
                  ((bytes.little(21, 4) >> 14U) & bits) + 1);
  return header(ImageFormat::WebP, bytes.little(26, 2) & bits, bytes.little(28, 2) & bits);
}

std::string_view attribute_in(std::string_view tag, std::string_view name) {
  for (size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
    const std::string_view rest = tag.substr(at + name.size());
    if (is_ascii_whitespace(tag[at - 1]) && rest.size() > 2 && rest[0] == '=')
      return rest.substr(2, rest.find(rest[1], 2) - 2);
  }
  return {};
}

// What it does not say comes from its view box's shape, and then from CSS's default of 300 by 150.
Found read_svg(std::string_view text) {
  const size_t start = text.substr(0, 4096).find("<svg");
  if (start == std::string_view::npos || text.substr(0, start).contains("<html")) return std::nullopt;
  const std::string_view tag = text.substr(start, text.find('>', start) - start);
  const auto length = [tag](std::string_view name) {
    return attribute_in(tag, name).ends_with('%') ? std::nullopt : parse_html_number(attribute_in(tag, name));
  };
  const std::string box = replace_all(attribute_in(tag, "viewBox"), ",", " ");
  const std::vector<std::string_view> numbers = split_on_whitespace(box);
  const double across = numbers.size() == 4 ? parse_html_number(numbers[2]).value_or(0) : 0;
  const double down = numbers.size() == 4 ? parse_html_number(numbers[3]).value_or(0) : 0;
  if (across <= 0 || down <= 0)
    return header(ImageFormat::Svg, length("width").value_or(300), length("height").value_or(150));
  const double width = length("width").value_or(
      length("height").value_or(std::min(150.0, 300 * down / across)) * across / down);
  return header(ImageFormat::Svg, width, length("height").value_or(width * down / across));
}

}  // namespace

std::optional<ImageHeader> read_image_header(std::string_view data) {
  const Bytes bytes(data);
  if (bytes.has(0, "\x89PNG\r\n")) return header(ImageFormat::Png, bytes.big(16, 4), bytes.big(20, 4));
  if (bytes.has(0, "\xFF\xD8\xFF")) return read_jpeg(bytes);
  if (bytes.has(0, "GIF8")) return header(ImageFormat::Gif, bytes.little(6, 2), bytes.little(8, 2));
  if (bytes.has(0, "RIFF") && bytes.has(8, "WEBP")) return read_webp(bytes);
  if (bytes.has(0, "BM"))
    return header(ImageFormat::Bmp, bytes.little(18, 4),
                  std::abs(static_cast<double>(static_cast<int32_t>(bytes.little(22, 4)))));
  // An icon's size is a byte, in which 0 is 256.
  if (bytes.has(0, "\0\0\1\0"sv))
    return header(ImageFormat::Icon, ((bytes.at(6) + 255) % 256) + 1, ((bytes.at(7) + 255) % 256) + 1);
  if (const size_t extents = bytes.has(4, "ftypavi") ? data.find("ispe") : std::string_view::npos;
      extents != std::string_view::npos)
    return header(ImageFormat::Avif, bytes.big(extents + 8, 4), bytes.big(extents + 12, 4));
  return read_svg(data);
}

}  // namespace skiff::web
