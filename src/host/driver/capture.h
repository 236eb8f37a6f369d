#pragma once

#include "host/driver/element.h"

namespace skiff::driver {

// Part of the page, in CSS pixels from its top left corner.
struct Area {
  bool operator==(const Area&) const = default;

  double x = 0, y = 0, width = 0, height = 0;
};

struct CaptureOptions {
  // Else the viewport or, with `full_page`, the whole height.
  std::optional<Element> element;
  bool full_page = false;
  // As LP.dump's. What it names is hidden for the picture.
  Json strip;
  // The picture is scaled down to fit; 0 is no limit.
  int64_t max_width = 0;
  int64_t max_height = 0;
  // Instead of the viewport.
  std::optional<Area> area;
  // Pixels for each CSS pixel, before those limits.
  double scale = 1;
  // The page's devicePixelRatio, which multiplies that.
  double pixel_ratio = 1;
};

struct Picture {
  std::string png;
  uint32_t width = 0;
  uint32_t height = 0;
  Area area;
};

Task<Result<Area>> visible_area(Tab& tab);
Task<Result<Picture>> capture_png(Tab& tab, const CaptureOptions& options);
Task<Result<std::string>> capture_pdf(Tab& tab, const Json& strip);

}  // namespace skiff::driver
