#pragma once

#include "host/driver/element.h"

namespace skiff::driver {

struct CaptureOptions {
  // Else the viewport or, with `full_page`, the whole height.
  std::optional<Element> element;
  bool full_page = false;
  // As LP.dump's. What it names is hidden for the picture.
  Json strip;
  // The picture is scaled down to fit; 0 is no limit.
  int64_t max_width = 0;
  int64_t max_height = 0;
};

struct Picture {
  std::string png;
  uint32_t width = 0;
  uint32_t height = 0;
};

Task<Result<Picture>> capture_png(Tab& tab, const CaptureOptions& options);
Task<Result<std::string>> capture_pdf(Tab& tab, const Json& strip);

}  // namespace skiff::driver
