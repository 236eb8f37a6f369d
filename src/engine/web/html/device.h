#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "engine/web/css/values/color.h"
#include "engine/web/html/settings.h"

namespace skiff::web {

class Document;

// What a page believes that it runs on. Clients override it, for one page and all its frames.
struct Device {
  struct Position {
    double latitude = 0;
    double longitude = 0;
    double accuracy = 0;
    std::optional<double> altitude;
    std::optional<double> altitude_accuracy;
    std::optional<double> heading;
    std::optional<double> speed;

    bool operator==(const Position&) const = default;
  };

  int width = settings.viewport_width;
  int height = settings.viewport_height;
  int screen_width = settings.viewport_width;
  int screen_height = settings.viewport_height;
  // Device pixels for each CSS pixel.
  double pixel_ratio = 1;
  // It obeys <meta name=viewport>.
  bool is_mobile = false;
  // Empty when it follows from the screen's shape.
  std::string orientation;
  uint16_t orientation_angle = 0;
  int touch_points = 0;

  // Empty is "screen", except on paper.
  std::string media_type;
  std::map<std::string, std::string, std::less<>> media_features;
  bool runs_scripts = true;
  css::Color background{1, 1, 1};
  std::string vision_deficiency;
  double text_scale = 1;

  std::optional<Position> position;
  bool is_user_active = true;
  bool is_screen_unlocked = true;
};

// It never changes, so that an equal pointer means an equal device. Null is the default one.
using DevicePtr = std::shared_ptr<const Device>;
DevicePtr emulated_device_of(const Document& document);
const Device& or_default(const DevicePtr& device);
inline const Device& device_of(const Document& document) { return or_default(emulated_device_of(document)); }

// How far a mobile browser shrinks the page's layout viewport to fit the screen; otherwise 1.
double page_scale(const Document& document);
// The user's text size, for a page that has asked for it with <meta name=text-scale>; otherwise 1.
double text_scale(const Document& document);

}  // namespace skiff::web
