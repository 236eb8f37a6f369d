#include "engine/web/images/image_loader.h"

#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/settings.h"
#include "engine/web/images/image_source.h"

namespace skiff::web {

ImageLoader::ImageLoader(Element& element) : element_(&element) {}

ImageLoader& ImageLoader::noticed(Element& element) {
  auto& loader = element.supplement<ImageLoader>();
  if (loader.attempt_ == 0) loader.update();
  return loader;
}

void ImageLoader::source_changed(Element& element) {
  if (settings.loads_images || watching_clients > 0 || element.find_supplement<ImageLoader>())
    element.supplement<ImageLoader>().update();
}

void ImageLoader::update() {
  const int attempt = ++attempt_;
  Document& document = element_->document();
  const ImageSource source = select_image_source(*element_);
  const std::optional<url::Url> url =
      source.address.empty() ? std::nullopt : document.parse_url(source.address);
  url_ = url ? url->href() : "";
  density_ = source.density;
  resource_ = url && document.window()
                  ? &ImageResource::of(document, *url, element_->attribute("crossorigin"_atom))
                  : nullptr;
  const auto end = [self = js::Persistent<ImageLoader>(this), attempt] { self->finish(attempt); };
  if (resource_ && resource_->is_loading())
    resource_->when_loaded(end);
  else if (document.window() && (resource_ || element_->has_attribute("src"_atom)))
    document.global_scope().queue_task(end);
}

void ImageLoader::finish(int attempt) {
  if (attempt != attempt_) return;
  if (css::rendering_of(*element_)) css::relayout(*element_);
  fire_event(*element_, size() ? "load"_atom : "error"_atom);
  while (!decodes_.empty() && is_complete()) {
    js::Promise* promise = decodes_.back();
    decodes_.pop_back();
    size() ? promise->resolve()
           : promise->reject({DomError::Encoding, "The source image cannot be decoded."});
  }
}

std::optional<ImageSize> ImageLoader::size() const {
  if (!resource_) return std::nullopt;
  return resource_->header().transform([this](const ImageHeader& header) {
    return ImageSize{static_cast<float>(header.size.width / density_),
                     static_cast<float>(header.size.height / density_)};
  });
}

js::Promise* ImageLoader::decode() {
  auto* promise = js::make<js::Promise>();
  if (!is_complete())
    decodes_.emplace_back(promise);
  else
    size() ? promise->resolve()
           : promise->reject({DomError::Encoding, "The source image cannot be decoded."});
  return promise;
}

void ImageLoader::Trace(js::Visitor* visitor) const { js::trace(visitor, element_, resource_, decodes_); }

std::optional<ImageSize> natural_size(Element& element) { return ImageLoader::noticed(element).size(); }

}  // namespace skiff::web
