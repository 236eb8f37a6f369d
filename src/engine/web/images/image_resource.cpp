#include "engine/web/images/image_resource.h"

#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/global_scope.h"
#include "url/data_url.h"

namespace skiff::web {
namespace {

struct Images final : js::Cell {
  std::unordered_map<std::string, js::Member<ImageResource>> by_url;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, by_url); }
};

}  // namespace

ImageResource& ImageResource::of(Document& document, const url::Url& url, const std::string* crossorigin) {
  js::Member<ImageResource>& known = document.supplement<Images>().by_url[url.href()];
  if (known) return *known;
  known = js::make<ImageResource>();
  known->load(document, url, crossorigin);
  return *known;
}

void ImageResource::take(std::string bytes) {
  header_ = read_image_header(bytes);
  if (header_) bytes_ = std::move(bytes);
}

void ImageResource::load(Document& document, const url::Url& url, const std::string* crossorigin) {
  if (url.scheme() == "data") {
    if (auto data = url::DataUrl::parse(url)) take(std::move(data->body));
    return;
  }
  if (!document.window()) return;
  is_loading_ = true;
  DocumentLoad::of(document).delay_load_event();
  // The listeners hold Persistents, which would keep a discarded document alive.
  document.global_scope().on_deactivation(
      this, [self = js::Persistent<ImageResource>(this)] { self->listeners_.clear(); });
  FetchRequest request = FetchRequest::for_element(url, "image", crossorigin);
  request.initiator_type = "img";
  fetch_whole(&document.global_scope(), std::move(request),
              [this, held = js::Persistent<Document>(&document)](Result<WholeResponse> response) {
                is_loading_ = false;
                if (response) take(std::move(response->body));
                held->global_scope().forget_deactivation(this);
                for (const auto& listener : std::exchange(listeners_, {})) listener();
                DocumentLoad::of(*held).release_load_event();
              });
}

}  // namespace skiff::web
