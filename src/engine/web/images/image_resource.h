#pragma once

#include <functional>

#include "engine/js/heap.h"
#include "engine/web/images/image_header.h"
#include "url/url.h"

namespace skiff::web {

class Document;

// An image of a document, fetched once however many elements and styles use it.
class ImageResource final : public js::Cell {
 public:
  // It starts to load if it is new.
  static ImageResource& of(Document& document, const url::Url& url, const std::string* crossorigin = nullptr);

  bool is_loading() const { return is_loading_; }
  // Absent while it loads, and if it is broken.
  const std::optional<ImageHeader>& header() const { return header_; }
  const std::string& bytes() const { return bytes_; }
  // Only while it is loading.
  void when_loaded(std::function<void()> listener) { listeners_.push_back(std::move(listener)); }

 private:
  void load(Document& document, const url::Url& url, const std::string* crossorigin);
  void take(std::string bytes);

  bool is_loading_ = false;
  std::string bytes_;
  std::optional<ImageHeader> header_;
  std::vector<std::function<void()>> listeners_;
};

}  // namespace skiff::web
