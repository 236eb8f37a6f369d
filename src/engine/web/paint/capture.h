#pragma once

#include <string>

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
  // Absent for PNG.
  std::optional<int> jpeg_quality;
};
Result<std::string> take_picture(Document& document, const PictureOptions& options);

// The page as the screen has it, scaled to the paper's width and cut into sheets. Sizes are in inches.
Result<std::string> print_to_pdf(Document& document, double paper_width, double paper_height);

}  // namespace skiff::web::paint
