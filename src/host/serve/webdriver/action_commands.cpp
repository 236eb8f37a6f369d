// https://w3c.github.io/webdriver/#actions
#include "base/strings.h"
#include "host/driver/capture.h"
#include "host/serve/webdriver/command.h"
#include "host/tools/shape.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Element;
using driver::Point;
using driver::Tab;
using tools::Shape;

constexpr int move_steps = 5;

Result<void> check_action(std::string_view source, const Json& action) {
  const std::string& type = action["type"].string();
  const bool fits =
      type == "pause" || (source == "key" && is_one_of(type, {"keyDown", "keyUp"})) ||
      (source == "wheel" && type == "scroll") ||
      (source == "pointer" && is_one_of(type, {"pointerDown", "pointerUp", "pointerMove", "pointerCancel"}));
  if (!fits) return refuse("invalid argument", concat("a ", source, " source has no action '", type, "'"));
  if (const Json* duration = action.find("duration")) TRY(Shape::number(0).check(*duration, "duration"));
  if (type.starts_with("key")) return Shape::text(1, 1).check(action["value"], "value");
  if (type == "pointerDown" || type == "pointerUp")
    return Shape::integer(0, 4).check(action["button"], "button");
  if (type != "pointerMove" && type != "scroll") return {};
  for (const char* name : {"x", "y", "deltaX", "deltaY"})
    if (type == "scroll" || name[0] != 'd') TRY(Shape::number().check(action[name], name));
  const Json& origin = action["origin"];
  if (origin.is_null() || origin.contains(element_key) || origin.string() == "viewport" ||
      (origin.string() == "pointer" && type != "scroll"))
    return {};
  return refuse("invalid argument", "'origin' must be viewport, pointer or an element");
}

Result<void> check_source(const Json& source) {
  TRY(Shape::choice({"none", "key", "pointer", "wheel"}).check(source["type"], "type"));
  TRY(Shape::text().check(source["id"], "id"));
  TRY(Shape::list(Shape::any()).check(source["actions"], "actions"));
  for (const Json& action : source["actions"].items()) TRY(check_action(source["type"].string(), action));
  if (!is_one_of(source["parameters"]["pointerType"].string(), {"", "mouse"}))
    return refuse("unsupported operation", "the only pointer is a mouse");
  return {};
}

// The middle of the part of its first box that is in view.
Task<Result<Point>> centre_of(const Element& element, const driver::Area& view) {
  std::ignore = co_await element.tab().call("DOM.scrollIntoViewIfNeeded", element.reference());
  const Json quad = (co_await element.tab().call("DOM.getContentQuads", element.reference()))
                        .value_or(Json())["quads"]
                        .at(0);
  if (quad.is_null()) co_return refuse("element not interactable", "it has no size or place");
  const auto middle = [&quad](size_t axis, double limit) {
    const auto [least, most] = std::minmax({quad.at(axis).number(), quad.at(axis + 2).number(),
                                            quad.at(axis + 4).number(), quad.at(axis + 6).number()});
    return std::floor((std::max(least, 0.0) + std::min(most, limit)) / 2);
  };
  co_return Point{middle(0, view.width), middle(1, view.height)};
}

Task<Result<Point>> place_of(Session& session, Tab& tab, const Json& action) {
  const Json& origin = action["origin"];
  const driver::Area view = CO_TRY(driver::visible_area(tab));
  Point base;
  if (origin.is_object()) {
    const Element element = CO_TRY(session.resolve(origin[element_key].string()));
    base = CO_TRY(centre_of(element, view));
  } else if (origin.string() == "pointer") {
    base = session.input.position;
  } else if (session.frames.size() > 1) {
    const Json owner = CO_TRY(tab.call("DOM.getFrameOwner", {{"frameId", session.frame()}}));
    const Json box =
        CO_TRY(tab.call("DOM.getBoxModel", {{"backendNodeId", owner["backendNodeId"]}}))["model"]["content"];
    base = {box.at(0).number(), box.at(1).number()};
  }
  const Point point{base.x + action["x"].number(), base.y + action["y"].number()};
  if (point.x < 0 || point.y < 0 || point.x > view.width || point.y > view.height)
    co_return refuse("move target out of bounds", concat(point.x, ", ", point.y, " is outside the viewport"));
  co_return point;
}

Task<Result<void>> perform(Session& session, Tab& tab, const Json& action) {
  const std::string& type = action["type"].string();
  InputState& input = session.input;
  if (type.starts_with("key"))
    co_return co_await input.change_key(tab, action["value"].string(), type == "keyDown");
  if (type == "pointerDown" || type == "pointerUp")
    co_return co_await input.change_button(tab, action["button"].integer(), type == "pointerDown");
  if (type != "pointerMove" && type != "scroll") co_return {};
  const Point to = CO_TRY(place_of(session, tab, action));
  if (type == "scroll")
    co_return co_await input.turn_wheel(tab, to, action["deltaX"].number(), action["deltaY"].number());
  // Only a drag passes through the places between, where a hover would open and close menus.
  const Point from = input.position;
  for (int step = 1; step <= move_steps && input.is_dragging(); ++step) {
    const double share = static_cast<double>(step) / move_steps;
    CO_TRY(input.move_to(
        tab, {std::round(std::lerp(from.x, to.x, share)), std::round(std::lerp(from.y, to.y, share))}));
  }
  co_return co_await input.move_to(tab, to);
}

Outcome perform_actions(const Command& command) {
  const Json& sources = command.body["actions"];
  CO_UNWRAP(Shape::list(Shape::any()).check(sources, "actions"));
  size_t ticks = 0;
  for (const Json& source : sources.items()) {
    CO_UNWRAP(check_source(source));
    ticks = std::max(ticks, source["actions"].items().size());
  }
  Tab& tab = *CO_TRY(command.session.page());
  for (size_t tick = 0; tick < ticks && !tab.dialog() && !tab.is_closed(); ++tick) {
    io::Milliseconds duration = 0;
    for (const Json& source : sources.items())
      duration =
          std::max(duration, static_cast<io::Milliseconds>(source["actions"].at(tick)["duration"].number()));
    const io::Deadline end(duration);
    for (const Json& source : sources.items())
      CO_TRY(perform(command.session, tab, source["actions"].at(tick)));
    if (!end.has_passed()) co_await io::sleep(end.remaining());
  }
  CO_TRY(command.session.await_navigation());
  co_return Json();
}

Outcome release_actions(const Command& command) {
  Tab& tab = *CO_TRY(command.session.page());
  CO_TRY(command.session.input.release_all(tab));
  co_return Json();
}

}  // namespace

Routes action_commands() { return {{"POST actions", perform_actions}, {"DELETE actions", release_actions}}; }

}  // namespace skiff::serve::webdriver
