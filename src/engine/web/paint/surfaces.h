#pragma once

#include <string>

#include "base/result.h"
#include "engine/web/images/image_header.h"
#include "engine/web/paint/canvas.h"

// Pixels, and the file formats that they come from and go to.
namespace skiff::web::paint {

Result<Surface> make_bitmap(double width, double height);
// Null if it is damaged, too large, or not PNG, JPEG or WebP.
Surface decode_bitmap(std::string_view bytes, const ImageHeader& header);

Result<std::string> encode_png(const Surface& bitmap);
Result<std::string> encode_jpeg(const Surface& bitmap, int quality);
Result<std::string> encode_webp(const Surface& bitmap, int quality);

// Shows the bitmap as someone with this deficiency, as CDP names it, would see it.
void apply_vision_deficiency(const Surface& bitmap, std::string_view deficiency, double scale);

// `file` is complete once the surface is gone. Sizes are in points.
Surface make_pdf(std::string& file, double width, double height);

}  // namespace skiff::web::paint
