// Timeouts, navigation, windows and frames.
#include "base/strings.h"
#include "host/serve/webdriver/capabilities.h"
#include "host/serve/webdriver/command.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Element;
using driver::Tab;

Outcome get_timeouts(const Command& command) { co_return command.session.capabilities["timeouts"]; }

Outcome set_timeouts(const Command& command) {
  CO_UNWRAP(update_timeouts(*command.session.capabilities.find("timeouts"), command.body));
  co_return Json();
}

// Only a dialog holds up a command that leaves the page; a load that is under way does not.
Task<Result<Tab*>> begin_navigation(Session& session) {
  Tab* tab = CO_UNWRAP(session.window());
  if (tab->dialog()) tab = CO_TRY(session.page());
  session.switch_to(*tab);
  co_return tab;
}

Outcome navigate(const Command& command) {
  Session& session = command.session;
  const auto url = url::Url::parse(CO_UNWRAP(command.text("url")));
  if (!url) co_return refuse("invalid argument", "'url' must be an absolute URL");
  Tab& tab = *CO_TRY(begin_navigation(session));
  if (session.capabilities["pageLoadStrategy"].string() == "none" && url->is_http()) {
    tab.send("Page.navigate", {{"url", url->href()}});
    co_return Json();
  }
  const Result<Tab::Arrival> arrival = co_await tab.navigate(url->href(), session.timeout("pageLoad"));
  if (!arrival && arrival.error().message.contains(net::cause::tls.name))
    co_return refuse("insecure certificate", arrival.error().message);
  if (!arrival && arrival.error().kind != driver::dialog_open) co_return std::unexpected(arrival.error());
  CO_TRY(session.await_navigation());
  co_return Json();
}

Outcome move_in_history(Session& session, Tab& tab, std::string_view method, Json params) {
  session.loads().expect(tab.target());
  CO_UNWRAP(driver::tolerate_effects(co_await tab.call(method, params)));
  CO_TRY(session.await_navigation());
  co_return Json();
}

template <int delta>
Outcome traverse(const Command& command) {
  Tab& tab = *CO_TRY(begin_navigation(command.session));
  const Json history = CO_TRY(tab.call("Page.getNavigationHistory"));
  const Json& entry = history["entries"].at(history["currentIndex"].integer() + delta);
  if (entry.is_null()) co_return Json();
  co_return co_await move_in_history(command.session, tab, "Page.navigateToHistoryEntry",
                                     {{"entryId", entry["id"]}});
}

Outcome refresh(const Command& command) {
  Tab& tab = *CO_TRY(begin_navigation(command.session));
  co_return co_await move_in_history(command.session, tab, "Page.reload", {});
}

Outcome get_url(const Command& command) {
  Tab& tab = *CO_TRY(command.session.page());
  co_return CO_TRY(tab.status()).take("url");
}

Outcome get_title(const Command& command) {
  Tab& tab = *CO_TRY(command.session.page());
  co_return CO_TRY(tab.status())["title"].string();
}

Outcome get_handle(const Command& command) { co_return CO_UNWRAP(command.session.window())->target(); }

Outcome get_handles(const Command& command) {
  Json handles = Json::array();
  for (const Tab* tab : CO_TRY(command.session.windows())) handles.push(tab->target());
  co_return handles;
}

Outcome close_window(const Command& command) {
  CO_TRY(command.session.close_window());
  const Json handles = CO_TRY(get_handles(command));
  command.session.has_ended = handles.items().empty();
  co_return handles;
}

Outcome switch_to_window(const Command& command) {
  const std::string handle = CO_UNWRAP(command.text("handle"));
  for (Tab* tab : CO_TRY(command.session.windows())) {
    if (tab->target() != handle) continue;
    command.session.switch_to(*tab);
    tab->send("Page.bringToFront");
    co_return Json();
  }
  co_return refuse("no such window", "no open window has that handle");
}

Outcome new_window(const Command& command) {
  CO_TRY(command.session.page());
  co_return Json{{"handle", CO_TRY(command.session.open_window())->target()}, {"type", "tab"}};
}

Task<Result<Element>> find_frame_owner(Session& session, const Json& id) {
  if (id.contains(element_key)) co_return co_await session.resolve(id[element_key].string());
  if (!id.is_integer() || id.integer() < 0 || id.integer() > UINT16_MAX)
    co_return refuse("invalid argument", "'id' must be null, an index or an element");
  const Element document = CO_TRY(session.document());
  const Result<Element> owner = co_await document.ask_for_node("frameAt", {id});
  if (!owner && owner.error().kind == driver::node_not_found)
    co_return refuse("no such frame", "no frame has that index");
  co_return owner;
}

Outcome switch_to_frame(const Command& command) {
  Session& session = command.session;
  const Json* id = command.body.find("id");
  if (!id) co_return refuse("invalid argument", "'id' is missing");
  if (id->is_null()) {
    session.switch_to(*CO_UNWRAP(session.window()));
    co_return Json();
  }
  const Element owner = CO_TRY(find_frame_owner(session, *id));
  const std::string frame =
      CO_TRY(owner.tab().call("DOM.describeNode", owner.reference()))["node"]["frameId"].string();
  if (frame.empty() || frame == session.frame())
    co_return refuse("no such frame", "that element holds no frame");
  session.frames.push_back(frame);
  co_return Json();
}

Outcome switch_to_parent(const Command& command) {
  CO_UNWRAP(command.session.window());
  if (command.session.frames.size() > 1) command.session.frames.pop_back();
  co_return Json();
}

Outcome get_rect(const Command& command) {
  Tab& tab = *CO_TRY(command.session.page());
  const Json bounds = CO_TRY(tab.call("Browser.getWindowForTarget"))["bounds"];
  co_return Json{
      {"x", bounds["left"]}, {"y", bounds["top"]}, {"width", bounds["width"]}, {"height", bounds["height"]}};
}

Outcome change_window(const Command& command, std::string_view state, Json bounds = {}) {
  Tab& tab = *CO_TRY(command.session.page());
  const Json window{{"windowId", CO_TRY(tab.call("Browser.getWindowForTarget"))["windowId"]}};
  const auto set = [&](Json wanted) { return Json(window).set("bounds", std::move(wanted)); };
  CO_TRY(tab.call("Emulation.clearDeviceMetricsOverride"));
  CO_TRY(tab.call("Browser.setWindowBounds", set({{"windowState", "normal"}})));
  if (state != "normal") bounds = {{"windowState", state}};
  if (!bounds.is_null()) CO_TRY(tab.call("Browser.setWindowBounds", set(bounds)));
  co_return co_await get_rect(command);
}

Outcome set_rect(const Command& command) {
  Json bounds;
  for (const auto& [ours, theirs] : {std::pair("x", "left"), std::pair("y", "top"),
                                     std::pair("width", "width"), std::pair("height", "height")}) {
    const Json& value = command.body[ours];
    if (value.is_null()) continue;
    const bool is_size = std::string_view(ours).size() > 1;
    if (!value.is_number() || std::abs(value.number()) > INT32_MAX || (is_size && value.number() < 0))
      co_return refuse("invalid argument", concat("'", ours, "' is out of range"));
    bounds.set(theirs, std::trunc(value.number()));
  }
  co_return co_await change_window(command, "normal", bounds);
}

}  // namespace

Routes window_commands() {
  return {
      {"GET timeouts", get_timeouts},
      {"POST timeouts", set_timeouts},
      {"POST url", navigate},
      {"GET url", get_url},
      {"POST back", traverse<-1>},
      {"POST forward", traverse<1>},
      {"POST refresh", refresh},
      {"GET title", get_title},
      {"GET window", get_handle},
      {"DELETE window", close_window},
      {"POST window", switch_to_window},
      {"GET window/handles", get_handles},
      {"POST window/new", new_window},
      {"POST frame", switch_to_frame},
      {"POST frame/parent", switch_to_parent},
      {"GET window/rect", get_rect},
      {"POST window/rect", set_rect},
      {"POST window/maximize", [](const Command& command) { return change_window(command, "maximized"); }},
      {"POST window/minimize", [](const Command& command) { return change_window(command, "minimized"); }},
      {"POST window/fullscreen",
       [](const Command& command) { return change_window(command, "fullscreen"); }}};
}

}  // namespace skiff::serve::webdriver
