#pragma once

#include "engine/js/promise.h"
#include "engine/web/images/image_resource.h"

namespace skiff::web {

class Element;

// An element's image. Nothing is fetched until script, layout or a picture could notice the difference.
// https://html.spec.whatwg.org/#updating-the-image-data
class ImageLoader final : public js::Cell {
 public:
  explicit ImageLoader(Element& element);
  // From here on the image loads, and again whenever its source changes.
  static ImageLoader& noticed(Element& element);
  static void source_changed(Element& element);
  // Those that could intercept an image, for whom every image loads.
  static inline int watching_clients = 0;

  // Null if the element names no image.
  ImageResource* resource() const { return resource_; }
  bool is_complete() const { return !resource_ || !resource_->is_loading(); }
  std::optional<ImageSize> size() const;
  const std::string& current_url() const { return url_; }
  js::Promise* decode();

  void Trace(js::Visitor* visitor) const override;

 private:
  void update();
  void finish(int attempt);

  js::Member<Element> element_;
  js::Member<ImageResource> resource_;
  std::vector<js::Member<js::Promise>> decodes_;
  std::string url_;
  double density_ = 1;
  int attempt_ = 0;
};

}  // namespace skiff::web
