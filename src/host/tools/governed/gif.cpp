#include "host/tools/governed/gif.h"

#include <png.h>

#include "base/strings.h"

namespace skiff::tools::governed {
namespace {

using namespace std::string_view_literals;

// The palette is a colour cube, then greys, which keep text legible.
constexpr unsigned cube_side = 6;
constexpr unsigned cube_colours = cube_side * cube_side * cube_side;
constexpr unsigned greys = 256 - cube_colours;
constexpr unsigned grey_tolerance = 12;

std::string two_bytes(size_t number) {
  return {static_cast<char>(number & 0xFFU), static_cast<char>((number >> 8U) & 0xFFU)};
}

std::string palette() {
  std::string bytes;
  for (unsigned i = 0; i < cube_colours; ++i)
    for (const unsigned level : {i / cube_side / cube_side, i / cube_side % cube_side, i % cube_side})
      bytes += static_cast<char>(level * 255 / (cube_side - 1));
  for (unsigned i = 0; i < greys; ++i) bytes.append(3, static_cast<char>(i * 255 / (greys - 1)));
  return bytes;
}

char nearest_colour(const std::array<unsigned, 3>& rgb) {
  const auto level = [](unsigned value, unsigned levels) { return ((value * (levels - 1)) + 127) / 255; };
  const auto [least, most] = std::ranges::minmax(rgb);
  if (most - least <= grey_tolerance) return static_cast<char>(cube_colours + level(rgb[1], greys));
  return static_cast<char>((((level(rgb[0], cube_side) * cube_side) + level(rgb[1], cube_side)) * cube_side) +
                           level(rgb[2], cube_side));
}

struct Pixels {
  static Result<Pixels> decode(const std::string& png) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, png.data(), png.size()) == 0)
      return fail("the picture is no PNG");
    image.format = PNG_FORMAT_RGB;
    Pixels pixels{image.width, image.height, std::vector<uint8_t>(size_t{3} * image.width * image.height)};
    if (png_image_finish_read(&image, nullptr, pixels.rgb.data(), 0, nullptr) == 0)
      return fail("the picture is damaged");
    return pixels;
  }

  // Each new pixel is the mean of the old ones under it.
  std::string to_indexes(size_t new_width, size_t new_height) const {
    std::string indexes;
    indexes.reserve(new_width * new_height);
    for (size_t y = 0; y < new_height; ++y)
      for (size_t x = 0; x < new_width; ++x)
        indexes += nearest_colour(mean(x * width / new_width, y * height / new_height, width > new_width));
    return indexes;
  }

  std::array<unsigned, 3> mean(size_t x, size_t y, bool shrinks) const {
    const size_t right = shrinks ? std::min(x + 1, width - 1) : x;
    const size_t below = shrinks ? std::min(y + 1, height - 1) : y;
    std::array<unsigned, 3> sum{};
    for (size_t c = 0; c < 3; ++c) {
      for (const size_t at :
           {(y * width) + x, (y * width) + right, (below * width) + x, (below * width) + right})
        sum[c] += rgb[(3 * at) + c];
      sum[c] /= 4;
    }
    return sum;
  }

  size_t width, height;
  std::vector<uint8_t> rgb;
};

// GIF's LZW for 8-bit indexes, in blocks.
std::string compress(std::string_view indexes) {
  constexpr unsigned clear = 256;
  constexpr unsigned first_free = 258;
  constexpr unsigned code_limit = 4096;
  // By a string's code and its next index; 0 is none.
  std::vector<uint16_t> codes(size_t{code_limit} * 256);
  unsigned next = first_free;
  std::string packed;
  uint32_t bits = 0;
  unsigned bit_count = 0;
  const auto put = [&](unsigned code) {
    bits |= code << bit_count;
    for (bit_count += std::max<unsigned>(9, std::bit_width(next - 1)); bit_count >= 8;
         bit_count -= 8, bits >>= 8U)
      packed += static_cast<char>(bits);
  };
  put(clear);
  unsigned string = static_cast<uint8_t>(indexes.front());
  for (const uint8_t index : indexes.substr(1)) {
    uint16_t& longer = codes[(string * 256) + index];
    if (longer != 0) {
      string = longer;
      continue;
    }
    put(std::exchange(string, index));
    longer = static_cast<uint16_t>(next++);
    if (next < code_limit) continue;
    put(clear);
    std::ranges::fill(codes, 0);
    next = first_free;
  }
  put(string);
  ++next;
  put(clear + 1);
  packed += static_cast<char>(bits);

  std::string blocks = "\x08";
  for (size_t at = 0; at < packed.size(); at += 255)
    blocks += static_cast<char>(std::min<size_t>(255, packed.size() - at)) + packed.substr(at, 255);
  return blocks + '\0';
}

}  // namespace

Result<bool> Gif::add_frame(const std::string& png, io::Milliseconds time) {
  const Pixels pixels = TRY(Pixels::decode(png));
  if (is_empty()) {
    width_ =
        std::max<size_t>(1, std::min({pixels.width, max_width_, pixels.width * max_height_ / pixels.height}));
    height_ = std::clamp<size_t>(pixels.height * width_ / pixels.width, 1, max_height_);
  }
  std::string frame = pixels.to_indexes(width_, height_);
  if (frame == last_frame_) return true;
  const auto row_is_same = [&](size_t row) {
    return !is_empty() && frame.compare(row * width_, width_, last_frame_, row * width_, width_) == 0;
  };
  size_t top = 0;
  size_t bottom = height_;
  while (row_is_same(top)) ++top;
  while (row_is_same(bottom - 1)) --bottom;

  // A graphic control block that keeps the frame before, then the image.
  const std::string part =
      concat("\x21\xF9\x04\x04\0\0\0\0\x2C\0\0"sv, two_bytes(top), two_bytes(width_), two_bytes(bottom - top),
             '\0', compress(std::string_view(frame).substr(top * width_, (bottom - top) * width_)));
  if (is_empty())
    bytes_ = concat("GIF89a", two_bytes(width_), two_bytes(height_), "\xF7\0\0"sv, palette(),
                    "\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0"sv);
  else if (bytes_.size() + part.size() >= max_bytes_)
    return false;
  else
    end_last_frame(time);
  last_delay_offset_ = bytes_.size() + 4;
  bytes_ += part;
  last_frame_ = std::move(frame);
  last_time_ = time;
  return true;
}

void Gif::end_last_frame(io::Milliseconds time) {
  bytes_.replace(last_delay_offset_, 2, two_bytes(std::max<io::Milliseconds>(10, (time - last_time_) / 10)));
}

std::string Gif::finish(io::Milliseconds time) {
  end_last_frame(time);
  return bytes_ + ';';
}

}  // namespace skiff::tools::governed
