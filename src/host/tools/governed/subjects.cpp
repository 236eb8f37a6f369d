// The elements and points that a call's arguments name.
#include "base/strings.h"
#include "host/tools/governed/call.h"
#include "host/tools/text.h"

namespace skiff::tools::governed {
namespace {

using driver::Element;
using driver::Obstacle;

constexpr size_t max_name_characters = 80;
constexpr size_t max_shown_name_characters = 300;
constexpr size_t max_candidates = 10;

std::string target_key(std::string_view prefix) {
  return prefix == "root_" ? "root" : concat(prefix, "target");
}

Json::Array matching(const Json::Array& items, const Json& selector) {
  const std::string wanted = fold_case(strip_and_collapse_whitespace(selector["name"].string()));
  Json::Array found;
  for (const Json& item : items) {
    if (item["kind"].string() != "control" || (selector.contains("role") && item["role"] != selector["role"]))
      continue;
    const std::string name = fold_case(item["name"].string());
    if (selector["exact"].boolean() ? name == wanted : name.contains(wanted)) found.push_back(item);
  }
  return found;
}

}  // namespace

bool names_subject(const Json& source, std::string_view prefix) {
  return source.contains(target_key(prefix)) || source.contains(concat(prefix, "selector"));
}

Error explain_obstacle(const Error& error) {
  switch (driver::obstacle_in(error)) {
    case Obstacle::Hidden: return refusal("not_visible", "The element is hidden.").error();
    case Obstacle::Covered: return refusal("not_visible", "The element is covered, or keeps moving.").error();
    case Obstacle::Disabled: return refusal("disabled").error();
    case Obstacle::ReadOnly: return refusal("read_only").error();
    case Obstacle::WrongKind: return refusal("not_editable").error();
    default: return error;
  }
}

Task<Result<std::vector<Frame>>> Call::frames() const { return list_frames(*tab, host.value_or("")); }

Task<Result<Json>> Call::read(std::string_view method, Json params) const {
  if (policy().is_given()) {
    Json hosts = Json::array();
    for (const Frame& frame : CO_TRY(frames()))
      if (!policy().decide(frame.host, Read).stops_call()) hosts.push(frame.host);
    params.set("frameHosts", std::move(hosts));
  }
  co_return co_await tab->call(method, params);
}

Task<Result<Json::Array>> Call::matching_controls(const Json& selector) const {
  co_return matching(CO_TRY(read("LP.getItems"))["items"].items(), selector);
}

Result<int64_t> Call::node_of(const std::string& handle) {
  const TargetHandle* target = workspace.find_target(handle);
  if (!target) return stale("unknown");
  if (target->generation != slot->generation) return stale("navigated");
  return target->node;
}

Task<Result<Subject>> Call::subject(const Json& source, std::string_view prefix) {
  int64_t node = 0;
  Json item;
  if (const Json* selector = source.find(concat(prefix, "selector"))) {
    const Json::Array found = CO_TRY(matching_controls(*selector));
    if (found.empty()) co_return refusal("selector_no_match");
    if (found.size() > 1) {
      Json candidates;
      for (const Json& each : std::span(found).first(std::min(found.size(), max_candidates)))
        candidates.push(show(each));
      envelope.facts.set("candidates", std::move(candidates));
      co_return refusal("selector_ambiguous");
    }
    item = found.front();
    node = item["backendNodeId"].integer();
  } else {
    node = CO_UNWRAP(node_of(source[target_key(prefix)].string()));
  }
  const driver::Target target{.backend_node_id = node};
  const Result<Element> element = co_await Element::find(*tab, target);
  if (slot->generation != generation) co_return stale("navigated");
  if (!element && element.error().kind == driver::node_not_found) co_return stale("removed");
  CO_TRY(admit_frame_of(CO_UNWRAP(element)));
  if (item.is_null())
    item = (co_await tab->call("LP.getItems", {{"backendNodeId", node}})).value_or(Json())["items"].at(0);
  co_return Subject{*element, target, item["backendNodeId"].integer() == node ? item : Json()};
}

Task<Result<void>> Call::admit_frame_of(const Element& element) {
  if (!policy().is_given()) co_return {};
  const std::string held =
      CO_TRY(tab->call("DOM.describeNode", element.reference()))["node"]["frameId"].string();
  std::set<std::string> reached{element.frame(), held};
  for (const Frame& frame : CO_TRY(frames())) {
    // Skiff cannot tell where in a remote frame something lands.
    if (frame.is_remote && frame.parent != element.frame() && reached.contains(frame.parent))
      reached.insert(frame.id);
    if (!reached.contains(frame.id) || frame.host == host) continue;
    const Verdict inner = policy().decide(frame.host, needs);
    if (inner.stops_call()) host = frame.host;
    CO_UNWRAP(admit(inner));
  }
  co_return {};
}

Task<Result<driver::Aim>> Call::aim(const Subject& subject, driver::Purpose purpose) {
  const Result<driver::Aim> aimed = co_await aim_at(
      *tab, subject.target, purpose, std::min(driver::actionability_time, deadline.remaining() / 2));
  if (slot->generation != generation) co_return stale("navigated");
  if (!aimed && driver::obstacle_in(aimed.error()) == Obstacle::Gone) co_return stale("removed");
  co_return aimed.transform_error(explain_obstacle);
}

Task<Result<const ViewHandle*>> Call::view() {
  const ViewHandle* view = workspace.find_view(arguments["view"].string());
  const driver::Area viewport = CO_TRY(driver::visible_area(*tab));
  if (!view || view->moves != slot->moves || view->zoom_percent != slot->zoom_percent ||
      view->viewport != viewport)
    co_return refusal("stale_view");
  co_return view;
}

Task<Result<driver::Point>> Call::point(std::string_view prefix) {
  const ViewHandle& seen = *CO_TRY(view());
  const double x = arguments[concat(prefix, "x")].number();
  const double y = arguments[concat(prefix, "y")].number();
  if (x < 0 || y < 0 || x >= seen.width || y >= seen.height) co_return refusal("outside_image");
  const driver::Point point{seen.area.x + (x * seen.area.width / seen.width) - seen.viewport.x,
                            seen.area.y + (y * seen.area.height / seen.height) - seen.viewport.y};
  if (point.x < 0 || point.y < 0 || point.x >= seen.viewport.width || point.y >= seen.viewport.height)
    co_return refusal("not_visible", "That place is scrolled out of view.");
  if (policy().is_given()) CO_TRY(admit_frame_of(CO_TRY(Element::at(*tab, point.x, point.y))));
  co_return point;
}

std::string Call::describe(const Subject& subject) const {
  const std::string& name = subject.item["name"].string();
  const std::string role = is_one_of(subject.item["role"].string(), {"", "generic", "text"})
                               ? "element"
                               : subject.item["role"].string();
  // What is not a control is named by the page's own prose.
  if (name.empty() || subject.item["kind"].string() != "control" || !policy().preserves_target_names())
    return "the " + role;
  return concat("the \"", first_characters(name, max_name_characters), "\" ", role);
}

Json Call::show(const Json& item) const {
  Json shown{{"target", workspace.handle_for(*slot, item["backendNodeId"].integer())},
             {"role", item["role"]},
             {"name", first_characters(item["name"].string(), max_shown_name_characters)},
             {"state", item["state"]},
             {"credential_class", item["isCredential"]}};
  if (item.contains("value"))
    shown.set("value", first_characters(item["value"].string(), max_name_characters));
  if (item.contains("options")) shown.set("options", item["options"]);
  return shown;
}

}  // namespace skiff::tools::governed
