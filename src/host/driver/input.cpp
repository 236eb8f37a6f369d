#include "host/driver/input.h"

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::driver {
namespace {

constexpr int drag_steps = 8;
constexpr io::Milliseconds verdict_time = 1000;

constexpr std::array purpose_names{"hover", "click", "check", "fill", "select", "focus", "upload", "scroll"};

// The helpers answer {x, y} in their own frame, with `covered` when something else is on top there.
Task<Result<Point>> uncovered(const Element& element, const Json& hit) {
  const Point point{hit["x"].number(), hit["y"].number()};
  if (!hit["covered"].boolean()) co_return point;
  const Result<Element> cover = co_await element.ask_for_node("elementAt", {point.x, point.y});
  if (!cover) co_return fail(not_actionable, "it is outside the viewport");
  const std::string name = co_await cover->describe();
  co_return fail(not_actionable, concat("it is covered by ", name, "; dismiss or click that first"));
}

Task<Result<Point>> hit_test(Element element) {
  Json hit = CO_TRY(element.ask("findPoint"));
  for (;;) {
    const Point point = CO_TRY(uncovered(element, hit));
    if (element.frame() == element.tab().target()) co_return point;
    element = CO_TRY(element.frame_owner());
    hit = CO_TRY(element.ask("mapPointOutOfFrame", {point.x, point.y}));
  }
}

Task<Result<Point>> reach(const Element& element, Purpose purpose) {
  CO_TRY(element.ask("checkFitFor", {purpose_names.at(static_cast<size_t>(purpose))}));
  if (purpose == Purpose::Upload || purpose == Purpose::Scroll || purpose == Purpose::Focus)
    co_return Point();
  Result<Point> point = co_await hit_test(element);
  if (point || point.error().kind != not_actionable) co_return point;
  // The middle of the viewport is the place least likely to be under a sticky bar.
  CO_TRY(element.ask("scrollToCenter"));
  co_return co_await hit_test(element);
}

Task<Result<Aim>> try_aim(Tab& tab, const Target& target, Purpose purpose, io::Deadline deadline) {
  const Element element = CO_TRY(wait_for_element(tab, target, deadline));
  const Result<Point> point = co_await reach(element, purpose);
  if (point) co_return Aim{element, *point};
  const Error& error = point.error();
  if (error.kind != not_actionable && error.kind != invalid_params) co_return std::unexpected(error);
  co_return fail(error.kind, concat("element (", target.describe(), "): ", error.message));
}

Task<Result<Json>> mouse_event(Tab& tab, std::string_view type, Point point, ClickStyle style = {}) {
  Json event{{"type", type}, {"x", point.x}, {"y", point.y}, {"modifiers", style.modifiers}};
  if (type != "mouseMoved") {
    const int held = style.button == "left" ? 1 : style.button == "right" ? 2 : 4;
    event.set("button", style.button);
    event.set("buttons", type == "mousePressed" ? held : 0);
    event.set("clickCount", style.count);
  }
  co_return co_await tab.call("Input.dispatchMouseEvent", event);
}

Task<Result<void>> press_button(Tab& tab, Point point, ClickStyle style) {
  const int presses = style.count;
  for (style.count = 1; style.count <= presses; ++style.count)
    for (const std::string_view type : {"mousePressed", "mouseReleased"})
      CO_UNWRAP(tolerate_effects(co_await mouse_event(tab, type, point, style)));
  co_return {};
}

Task<Result<void>> type_over_selection(Tab& tab, const std::string& text) {
  if (text.empty()) co_return co_await press(tab, CO_UNWRAP(KeyPress::parse("Delete")));
  co_return tolerate_effects(co_await tab.call("Input.insertText", {{"text", text}}));
}

// False when the press missed, in which case the page heard nothing of it.
Task<Result<bool>> press_and_release(const Aim& aim, ClickStyle style) {
  Tab& tab = aim.element.tab();
  const int64_t world = CO_TRY(tab.helper_world(aim.element.frame()));
  const Json end_guard{{"expression", "globalThis.skiff?.endGuard()"}, {"contextId", world}};
  // A guard that was left behind would swallow a person's clicks.
  const std::shared_ptr<void> on_exit(nullptr, [&](void*) { tab.send("Runtime.evaluate", end_guard); });
  CO_TRY(aim.element.ask("guardClick"));
  CO_TRY(press_button(tab, aim.point, style));
  // No answer means that the click has sent the page elsewhere or opened a dialog.
  const Result<Json> ended =
      co_await io::within(verdict_time, {timed_out}, tab.call("Runtime.evaluate", end_guard));
  co_return ended.value_or(Json())["result"]["value"].string() != "missed";
}

}  // namespace

Result<void> tolerate_effects(const Result<Json>& outcome) {
  if (outcome || outcome.error().kind == dialog_open || outcome.error().kind == cdp::unknown_session)
    return {};
  return std::unexpected(outcome.error());
}

Obstacle obstacle_in(const Error& error) {
  if (error.kind == node_not_found) return Obstacle::Gone;
  if (error.kind == invalid_params) return Obstacle::WrongKind;
  if (error.kind != not_actionable) return Obstacle::Other;
  if (error.message.ends_with("is disabled")) return Obstacle::Disabled;
  if (error.message.ends_with("it is read-only")) return Obstacle::ReadOnly;
  if (error.message.ends_with("does not take the focus")) return Obstacle::WrongKind;
  const bool is_hidden =
      error.message.ends_with("it is hidden") || error.message.ends_with("it is outside the viewport");
  return is_hidden ? Obstacle::Hidden : Obstacle::Covered;
}

Task<Result<Aim>> aim_at(Tab& tab, const Target& target, Purpose purpose, io::Milliseconds patience) {
  const io::Deadline deadline(patience);
  for (;;) {
    const Result<Aim> aim = co_await try_aim(tab, target, purpose, deadline);
    const bool may_pass = !aim && (aim.error().kind == not_actionable || aim.error().kind == cdp::failed);
    if (!may_pass || deadline.has_passed()) co_return aim;
    co_await let_page_run(tab, deadline);
  }
}

Task<Result<void>> move_mouse(Tab& tab, Point point) {
  co_return tolerate_effects(co_await mouse_event(tab, "mouseMoved", point));
}

Task<Result<void>> click(const Target& target, Purpose purpose, Aim aim, ClickStyle style) {
  Tab& tab = aim.element.tab();
  const io::Deadline deadline(actionability_time);
  for (;;) {
    const Point reached = aim.point;
    CO_TRY(mouse_event(tab, "mouseMoved", reached));
    aim = CO_TRY(aim_at(tab, target, purpose));
    const bool is_still = std::abs(aim.point.x - reached.x) < 1 && std::abs(aim.point.y - reached.y) < 1;
    if ((is_still || deadline.has_passed()) && CO_TRY(press_and_release(aim, style))) co_return {};
    if (deadline.has_passed())
      co_return fail(not_actionable,
                     concat("element (", target.describe(), "): it keeps moving from under the pointer"));
    co_await let_page_run(tab, deadline);
  }
}

Task<Result<void>> click_at(Tab& tab, Point point, ClickStyle style) {
  CO_TRY(move_mouse(tab, point));
  co_return co_await press_button(tab, point, style);
}

Task<Result<void>> turn_wheel(Tab& tab, Point point, double pixels_down) {
  CO_TRY(move_mouse(tab, point));
  co_return tolerate_effects(co_await tab.call(
      "Input.dispatchMouseEvent",
      {{"type", "mouseWheel"}, {"x", point.x}, {"y", point.y}, {"deltaX", 0}, {"deltaY", pixels_down}}));
}

Task<Result<void>> drag_mouse(Tab& tab, Point from, Point to) {
  CO_TRY(move_mouse(tab, from));
  CO_UNWRAP(tolerate_effects(co_await mouse_event(tab, "mousePressed", from)));
  // The last place twice: a drop needs a dragover after the dragenter.
  for (int step = 1; step <= drag_steps + 1; ++step) {
    const double share = std::min(1.0, static_cast<double>(step) / drag_steps);
    CO_UNWRAP(
        tolerate_effects(co_await tab.call("Input.dispatchMouseEvent", {{"type", "mouseMoved"},
                                                                        {"x", std::lerp(from.x, to.x, share)},
                                                                        {"y", std::lerp(from.y, to.y, share)},
                                                                        {"button", "left"},
                                                                        {"buttons", 1}})));
  }
  co_return tolerate_effects(co_await mouse_event(tab, "mouseReleased", to));
}

Task<Result<void>> type_text(Tab& tab, std::string_view text) {
  for (size_t end = 0; end < text.size() && !tab.dialog();) {
    const size_t start = end;
    const char32_t c = next_code_point(text, end);
    const std::string_view character = text.substr(start, end - start);
    if (c == '\r' && text.substr(end).starts_with('\n')) continue;
    if (c < ' ' && c != '\n' && c != '\r')
      CO_UNWRAP(tolerate_effects(co_await tab.call("Input.insertText", {{"text", character}})));
    else
      CO_TRY(press(tab, CO_UNWRAP(KeyPress::parse(character))));
  }
  co_return {};
}

Task<Result<bool>> clear_for_typing(const Element& field) {
  field.tab().note_input();
  if (CO_TRY(field.ask("selectForTyping")).string() == "assignment") co_return false;
  if (CO_TRY(field.ask("holdsText")).boolean())
    CO_TRY(press(field.tab(), CO_UNWRAP(KeyPress::parse("Delete"))));
  co_return true;
}

Task<Result<void>> press(Tab& tab, const KeyPress& key) {
  for (const Json& event : key.events)
    CO_UNWRAP(tolerate_effects(co_await tab.call("Input.dispatchKeyEvent", event)));
  co_return {};
}

Task<Result<void>> commit_text(const Element& field, std::string text) {
  field.tab().note_input();
  if (CO_TRY(field.ask("selectForTyping")).string() == "typing") {
    CO_TRY(type_over_selection(field.tab(), text));
    std::ignore = co_await field.ask("leaveAndReturn");
    co_return {};
  }
  if (const Json key = CO_TRY(field.ask("moveNextToOption", {text})); key.is_string()) {
    CO_TRY(press(field.tab(), CO_UNWRAP(KeyPress::parse(key.string()))));
    if (!(co_await field.ask("ignoredArrowKey")).value_or(Json()).boolean()) co_return {};
  }
  co_return tolerate_effects(co_await field.ask("assignValue", {text}));
}

Task<Result<void>> replace_text(const Element& field, std::string text) {
  field.tab().note_input();
  const Json needs = CO_TRY(field.ask("selectForTyping"));
  if (needs.string() == "assignment") co_return tolerate_effects(co_await field.ask("assignValue", {text}));
  CO_TRY(type_over_selection(field.tab(), text));
  // The input may have made the page drop the field, or leave.
  std::ignore = co_await field.ask("announceChange");
  co_return {};
}

}  // namespace skiff::driver
