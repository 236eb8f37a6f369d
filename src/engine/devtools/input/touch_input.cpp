#include "engine/devtools/input/touch_input.h"

#include <cmath>

#include "base/strings.h"
#include "engine/web/input/mouse.h"
#include "engine/web/input/touchscreen.h"
#include "engine/web/layout/queries.h"

namespace skiff::devtools {
namespace {

using web::layout::Point;

constexpr size_t max_fingers = 16;
constexpr int64_t max_repeats = 1000;

float read(const Json& json, std::string_view name, double fallback = 0) {
  return static_cast<float>(
      std::clamp<double>(json[name].number(fallback), -web::layout::max_length, web::layout::max_length));
}

Result<std::vector<web::TouchPoint>> points_of(const Json& params) {
  const Json::Array& given = params["touchPoints"].items();
  if (given.size() > max_fingers)
    return fail(CdpError::BadValue, concat("Exceeded maximum touch points limit of ", max_fingers));
  std::vector<web::TouchPoint> points;
  for (const Json& point : given) {
    if (point.contains("id") != given.front().contains("id"))
      return fail(CdpError::BadValue, "All or none of the provided TouchPoints must supply ids.");
    points.push_back({static_cast<int32_t>(point["id"].integer(std::ssize(points))),
                      {read(point, "x"), read(point, "y")},
                      {read(point, "radiusX", 1), read(point, "radiusY", 1)},
                      point["rotationAngle"].number(),
                      point["force"].number(1),
                      static_cast<unsigned>(params["modifiers"].integer())});
  }
  return points;
}

// It first covers the way that would still be a tap, so that the page moves by all of `distance`.
void swipe(web::Document& top, Point from, Point distance) {
  web::Touchscreen& screen = web::Touchscreen::of(top);
  const float stretch = 1 + (web::Touchscreen::slop_px / std::hypot(distance.x, distance.y));
  const web::TouchPoint end{.position = from + Point{distance.x * stretch, distance.y * stretch}};
  screen.place({.position = from});
  screen.place(end);
  screen.lift(end);
}

}  // namespace

Outcome dispatch_touch_event(web::Document& top, const Command& command) {
  const std::string type = TRY(command.string("type"));
  const bool places = type == "touchStart" || type == "touchMove";
  if (!places && type != "touchEnd" && type != "touchCancel")
    return fail(CdpError::BadValue, concat("Unexpected event type '", type, '\''));
  const std::vector<web::TouchPoint> points = TRY(points_of(command.params));
  if (places && points.empty())
    return fail(CdpError::BadValue, "TouchStart and TouchMove must have at least one touch point.");
  if (type == "touchCancel" && !points.empty())
    return fail(CdpError::BadValue, "TouchCancel must not have any touch points.");
  web::Touchscreen& screen = web::Touchscreen::of(top);
  if (type != "touchStart" && screen.points().empty())
    return fail(CdpError::BadValue, "Must send a TouchStart first to start a new touch.");
  for (const web::TouchPoint& point : points.empty() ? screen.points() : points)
    places ? screen.place(point) : screen.lift(point, type == "touchCancel");
  return {};
}

Outcome synthesize_scroll_gesture(web::Document& top, const Command& command) {
  const Json& params = command.params;
  const Point from{read(params, "x"), read(params, "y")};
  const web::layout::Size view = web::layout::viewport_size(top);
  if (!web::layout::Rect{0, 0, view.width, view.height}.contains(from))
    return fail(CdpError::BadValue, "Position out of bounds");
  const std::string& source = params["gestureSourceType"].string();
  if (!is_one_of(source, {"", "default", "mouse", "touch"}))
    return fail(CdpError::BadValue, "Unknown gestureSourceType");
  const int64_t repeats = params["repeatCount"].integer();
  if (repeats > max_repeats)
    return fail(CdpError::BadValue, concat("repeatCount may be at most ", max_repeats));
  const Point distance{read(params, "xDistance"), read(params, "yDistance")};
  for (int64_t i = 0; i <= std::max<int64_t>(repeats, 0) && distance != Point(); ++i)
    source == "touch" ? swipe(top, from, distance)
                      : web::Mouse::of(top).turn_wheel({.position = from}, Point() - distance);
  return {};
}

}  // namespace skiff::devtools
