#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "engine/web/layout/geometry.h"

namespace skiff::web {
class Document;
}

// Pictures of a document with its frames, as they are now.
namespace skiff::web::paint {

// Starts loading each image that a picture would show. True once none is still loading.
bool load_images(Document& document);

struct PictureOptions {
  // In the document's coordinates, which do not scroll.
  layout::Rect area;
  double scale = 1;
  // "png", "jpeg" or "webp".
  std::string format = "png";
  int quality = 80;
};
Result<std::string> take_picture(Document& document, const PictureOptions& options);

struct PrintOptions {
  // In points.
  layout::Size paper;
  layout::Rect printable;
  bool has_backgrounds = false;
  // The first and last sheet of each range, counting from 1. None means all.
  std::vector<std::pair<int64_t, int64_t>> ranges;
};
// The page as it is laid out, scaled to the printable width and cut into sheets.
Result<std::string> print_to_pdf(Document& document, const PrintOptions& options);

}  // namespace skiff::web::paint
