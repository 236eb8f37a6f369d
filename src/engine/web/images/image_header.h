#pragma once

#include <cstdint>
#include <string_view>

#include "engine/web/images/image_size.h"

namespace skiff::web {

enum class ImageFormat : uint8_t { Png, Jpeg, Gif, WebP, Avif, Bmp, Icon, Svg };

struct ImageHeader {
  ImageFormat format;
  ImageSize size;
};

// Layout needs only the size, which takes no decoder. Nothing if the bytes are no image that we know.
std::optional<ImageHeader> read_image_header(std::string_view bytes);

}  // namespace skiff::web
