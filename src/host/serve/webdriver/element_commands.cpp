// Finding elements and reading their state.
#include "base/strings.h"
#include "host/serve/webdriver/command.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Element;

constexpr io::Milliseconds retry_interval = 20;

enum class Start : uint8_t { Document, Element, Shadow };

Task<Result<Element>> start_of(const Command& command, Start start) {
  if (start == Start::Document) return command.session.document();
  return command.session.resolve(command.path_values[0], start == Start::Shadow ? shadow_key : element_key);
}

Outcome find_elements(const Command& command, Start start, bool wants_all) {
  const std::string strategy = CO_UNWRAP(command.text("using"));
  const std::string value = CO_UNWRAP(command.text("value"));
  if (!is_one_of(strategy, {"css selector", "link text", "partial link text", "tag name", "xpath"}))
    co_return refuse("invalid argument", concat("'", strategy, "' is no location strategy"));
  const io::Deadline deadline(command.session.timeout("implicit"));
  for (;;) {
    const Element root = CO_TRY(start_of(command, start));
    const auto found = co_await root.ask_for_nodes("locate", {strategy, value, wants_all});
    if (!found && found.error().kind == driver::invalid_params)
      co_return refuse("invalid selector", found.error().message);
    // The search outlasts a navigation.
    if (!found && found.error().kind != cdp::failed) co_return std::unexpected(found.error());
    Json references = Json::array();
    for (const Element& element : found.value_or(std::vector<Element>()))
      references.push(CO_TRY(command.session.reference_to(element)));
    if (!references.items().empty()) co_return wants_all ? references : references.at(0);
    if (deadline.has_passed() && wants_all) co_return references;
    if (deadline.has_passed())
      co_return refuse("no such element", concat("nothing matches the ", strategy, " ", value));
    co_await io::sleep(std::min(retry_interval, deadline.remaining()));
  }
}

template <Start start, bool wants_all>
Outcome find(const Command& command) {
  return find_elements(command, start, wants_all);
}

Outcome active_element(const Command& command) {
  const Element document = CO_TRY(command.session.document());
  const Result<Element> active = co_await document.ask_for_node("activeElement");
  if (!active && active.error().kind == driver::node_not_found)
    co_return refuse("no such element", "no element is active");
  co_return co_await command.session.reference_to(CO_UNWRAP(active));
}

Outcome shadow_root(const Command& command) {
  const Element host = CO_TRY(start_of(command, Start::Element));
  const Json described = CO_TRY(host.tab().call("DOM.describeNode", host.reference()));
  for (const Json& root : described["node"]["shadowRoots"].items())
    if (root["shadowRootType"].string() != "user-agent")
      co_return command.session.reference_to(root["backendNodeId"].integer(), shadow_key);
  co_return refuse("no such shadow root", "the element has none");
}

// `state` is a function of `elementState` in scripts/webdriver_helpers.js.
Outcome read_state(const Command& command, std::string_view state) {
  const Element element = CO_TRY(start_of(command, Start::Element));
  co_return co_await element.ask("elementState", {state, command.path_values.back()});
}

Outcome computed(const Command& command, std::string_view field) {
  const Element element = CO_TRY(start_of(command, Start::Element));
  const int64_t id = CO_TRY(element.backend_id());
  co_return CO_TRY(element.tab().call("LP.getNodeDetails", {{"backendNodeId", id}}))["nodeDetails"][field]
      .string();
}

}  // namespace

Routes element_commands() {
  using Given = const Command&;
  return {{"POST element", find<Start::Document, false>},
          {"POST elements", find<Start::Document, true>},
          {"POST element/*/element", find<Start::Element, false>},
          {"POST element/*/elements", find<Start::Element, true>},
          {"POST shadow/*/element", find<Start::Shadow, false>},
          {"POST shadow/*/elements", find<Start::Shadow, true>},
          {"GET element/active", active_element},
          {"GET element/*/shadow", shadow_root},
          {"GET element/*/selected", [](Given command) { return read_state(command, "selected"); }},
          {"GET element/*/attribute/*", [](Given command) { return read_state(command, "attribute"); }},
          {"GET element/*/css/*", [](Given command) { return read_state(command, "css"); }},
          {"GET element/*/text", [](Given command) { return read_state(command, "text"); }},
          {"GET element/*/name", [](Given command) { return read_state(command, "name"); }},
          {"GET element/*/rect", [](Given command) { return read_state(command, "rect"); }},
          {"GET element/*/enabled", [](Given command) { return read_state(command, "enabled"); }},
          {"GET element/*/displayed", [](Given command) { return read_state(command, "displayed"); }},
          {"GET element/*/computedrole", [](Given command) { return computed(command, "role"); }},
          {"GET element/*/computedlabel", [](Given command) { return computed(command, "name"); }}};
}

}  // namespace skiff::serve::webdriver
