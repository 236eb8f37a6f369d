#pragma once

#include <unordered_map>

#include "engine/web/images/image_resource.h"
#include "engine/web/paint/canvas.h"

namespace skiff::web::paint {

// Draws images, decoding each once for the picture that is being made.
class ImagePainter {
 public:
  explicit ImagePainter(Canvas& canvas) : canvas_(canvas) {}

  // Does nothing for one that is broken or still loading.
  void draw(Document& document, const ImageResource& image, const Rect& place, bool repeats = false);

 private:
  Canvas& canvas_;
  std::unordered_map<const ImageResource*, Surface> decoded_;
};

// What a computed url() names; null for any other value.
ImageResource* image_named_by(Document& document, const css::Value& value);

// Where an image of `natural` size goes in `area`. `size` is a `background-size` or an `object-fit`.
Rect fit_image(const Rect& area, layout::Size natural, const css::Value& size, const css::Value& position);

}  // namespace skiff::web::paint
