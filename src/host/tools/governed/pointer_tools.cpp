// The mouse, and scrolling.
#include "base/strings.h"
#include "host/tools/governed/governed_tool.h"
#include "host/tools/loading.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;
using driver::Point;
using driver::Purpose;
using driver::Tab;
using Outcome = Task<Result<void>>;

constexpr double pixels_per_tick = 100;

Outcome click(Call& call) {
  Tab& tab = *CO_TRY(call.enter(Action));
  const std::string& button = call.arguments["button"].string();
  const driver::ClickStyle style{button == "primary"  ? "left"
                                 : button == "middle" ? "middle"
                                                      : "right",
                                 static_cast<int>(call.arguments["click_count"].integer()),
                                 modifier_bits(call.arguments)};
  std::string what = "a point";
  if (names_subject(call.arguments)) {
    const Subject subject = CO_TRY(call.subject(call.arguments));
    const driver::Aim aim = CO_TRY(call.aim(subject, Purpose::Click));
    what = call.describe(subject);
    call.dispatch();
    // A press that misses is withheld from the page.
    CO_UNWRAP((co_await driver::click(subject.target, Purpose::Click, aim, style))
                  .transform_error(explain_obstacle));
  } else {
    const Point point = CO_TRY(call.point());
    call.dispatch();
    CO_TRY(click_at(tab, point, style));
  }
  call.envelope.facts.set("activated", true);
  call.succeed(Effect::Applied, "Clicked " + what);
  co_return {};
}

Outcome hover(Call& call) {
  Tab& tab = *CO_TRY(call.enter(Read));
  std::optional<Subject> subject;
  if (names_subject(call.arguments)) subject = CO_TRY(call.subject(call.arguments));
  Point point;
  if (subject)
    point = CO_TRY(call.aim(*subject, Purpose::Hover)).point;
  else
    point = CO_TRY(call.point());
  call.dispatch();
  CO_TRY(move_mouse(tab, point));
  call.envelope.facts.set("hovered", true);
  call.succeed(Effect::Applied, "Hovered over " + (subject ? call.describe(*subject) : "a point"));
  co_return {};
}

// Gives {x, y, hasMoved} of whatever scrolls.
Task<Result<Json>> scroll_by_wheel(Call& call, double sign) {
  const Point point = CO_TRY(call.point());
  const Element under = CO_TRY(Element::at(*call.tab, point.x, point.y));
  const Json before = CO_TRY(under.ask("scrollOffsets"));
  call.dispatch();
  CO_TRY(turn_wheel(*call.tab, point, sign * pixels_per_tick * call.arguments["ticks"].number()));
  CO_TRY(wait_until_settled(*call.tab, call.deadline.remaining() / 2));
  const Json after = (co_await under.ask("scrollOffsets")).value_or(before);
  for (size_t i = 0; i < after.items().size(); ++i)
    if (after.at(i) != before.at(i)) co_return Json(after.at(i)).set("hasMoved", true);
  co_return after.at(after.items().size() - 1);
}

Outcome scroll(Call& call) {
  const Json& arguments = call.arguments;
  const std::string& direction = arguments["direction"].string();
  const bool is_sideways = is_one_of(direction, {"left", "right"});
  if (arguments.contains("view") && is_sideways)
    co_return fail(driver::invalid_params, "the wheel turns up or down");
  Tab& tab = *CO_TRY(call.enter(Read));
  const double sign = is_one_of(direction, {"up", "left"}) ? -1 : 1;
  Json position;
  std::string sentence = "Scrolled " + (direction.empty() ? "down" : direction);
  if (names_subject(arguments)) {
    const Subject subject = CO_TRY(call.subject(arguments));
    CO_TRY(call.aim(subject, Purpose::Scroll));
    call.dispatch();
    CO_TRY(subject.element.ask("scrollToCenter"));
    const driver::Area view = CO_TRY(driver::visible_area(tab));
    position = {{"x", std::round(view.x)}, {"y", std::round(view.y)}, {"hasMoved", true}};
    sentence = "Scrolled to " + call.describe(subject);
  } else if (arguments.contains("view")) {
    position = CO_TRY(scroll_by_wheel(call, sign));
  } else {
    const std::string& amount = arguments["amount"].string();
    const double share = sign * (amount == "small"   ? 0.25
                                 : amount == "large" ? 0.75
                                 : amount == "page"  ? 0.95
                                                     : 0.5);
    const driver::Area view = CO_TRY(driver::visible_area(tab));
    const Element document = CO_TRY(Element::document(tab, tab.target()));
    call.dispatch();
    position = CO_TRY(document.ask("scrollPageBy", {is_sideways ? std::round(share * view.width) : 0,
                                                    is_sideways ? 0 : std::round(share * view.height)}));
  }
  const bool has_moved = position["hasMoved"].boolean();
  call.envelope.facts.set("scrolled", has_moved).set("x", position["x"]).set("y", position["y"]);
  call.succeed(Effect::Applied, has_moved ? sentence : "Nothing would scroll any further");
  co_return {};
}

Outcome drag(Call& call) {
  Tab& tab = *CO_TRY(call.enter(Action));
  Point from;
  Point to;
  std::string sentence = "Dragged from one point to another";
  if (call.arguments.contains("view")) {
    from = CO_TRY(call.point("start_"));
    to = CO_TRY(call.point("end_"));
  } else {
    const Subject source = CO_TRY(call.subject(call.arguments, "source_"));
    const Subject destination = CO_TRY(call.subject(call.arguments, "destination_"));
    CO_TRY(call.aim(destination, Purpose::Hover));
    from = CO_TRY(call.aim(source, Purpose::Hover)).point;
    const driver::Area view = CO_TRY(driver::visible_area(tab));
    to = CO_TRY(call.aim(destination, Purpose::Hover)).point;
    if (CO_TRY(driver::visible_area(tab)) != view)
      co_return refusal("not_visible", "The two elements are not in view together.");
    sentence = concat("Dragged ", call.describe(source), " to another element");
  }
  call.dispatch();
  CO_TRY(drag_mouse(tab, from, to));
  call.envelope.facts.set("dragged", true);
  call.succeed(Effect::Applied, sentence);
  co_return {};
}

}  // namespace

std::vector<GovernedTool> pointer_tools() {
  constexpr unsigned aimed = Settles | TakesSubject | TakesPoint;
  constexpr std::string_view subject_or_point = "target | selector | view x y";
  return {
      declare({"browser_click", "Click", "Click a target, or a point of a view.", acts},
              aimed | TakesModifiers | Expects,
              {{"button", Shape::choice({"primary", "middle", "secondary"}).or_else("primary")},
               {"click_count", Shape::integer(1, 3).or_else(1)}},
              {subject_or_point}, click),
      declare({"browser_hover", "Hover", "Move the pointer onto a target, or to a point of a view."}, aimed,
              {}, {subject_or_point}, hover),
      declare({"browser_scroll", "Scroll",
               "Reveal a target, scroll the page (down by half a viewport unless told), or turn the wheel at "
               "a point.",
               NotIdempotent},
              aimed,
              {{"direction", Shape::choice({"up", "down", "left", "right"})},
               {"amount", Shape::choice({"small", "medium", "large", "page"})},
               {"ticks", Shape::integer(1, 10)}},
              {"target | selector | direction? amount? | view x y ticks direction?"}, scroll),
      declare(
          {"browser_drag", "Drag", "Drag one target onto another, or between two points of a view.", acts},
          Settles,
          {{"source_target", handle_shape()},
           {"source_selector", selector_shape()},
           {"destination_target", handle_shape()},
           {"destination_selector", selector_shape()},
           {"view", handle_shape()},
           {"start_x", Shape::number()},
           {"start_y", Shape::number()},
           {"end_x", Shape::number()},
           {"end_y", Shape::number()}},
          {"source_target | source_selector | view start_x start_y",
           "destination_target | destination_selector | view end_x end_y"},
          drag),
  };
}

}  // namespace skiff::tools::governed
