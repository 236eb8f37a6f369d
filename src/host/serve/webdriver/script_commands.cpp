// Running a client's script in the page's own world, with elements passing both ways.
#include "base/strings.h"
#include "host/scripts.h"
#include "host/serve/webdriver/command.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Element;
using driver::Tab;

// Stands for the node at an index, in the JSON that passes to and from scripts/webdriver_script.js.
constexpr std::string_view node_key = "skiff-node-5d0c";

Task<Result<Json>> in_page_world(const Element& node) {
  const int64_t id = CO_TRY(node.backend_id());
  const Json resolved =
      CO_TRY(node.tab().call("DOM.resolveNode", {{"backendNodeId", id}, {"objectGroup", Tab::object_group}}));
  co_return Json{{"objectId", resolved["object"]["objectId"]}};
}

// Moves the references in `value` to `nodes`, as call arguments.
Outcome take_references(Session& session, const Json& value, Json::Array& nodes) {
  for (const std::string_view key : {element_key, shadow_key}) {
    if (!value[key].is_string()) continue;
    const Element node = CO_TRY(session.resolve(value[key].string(), key));
    nodes.push_back(CO_TRY(in_page_world(node)));
    co_return Json().set(node_key, nodes.size() - 1);
  }
  if (value.items().empty() && value.members().empty()) co_return value;
  Json copy;
  for (const Json& item : value.items()) copy.push(CO_TRY(take_references(session, item, nodes)));
  for (const auto& [key, member] : value.members())
    copy.set(key, CO_TRY(take_references(session, member, nodes)));
  co_return copy;
}

Json put_references(const Json& value, const Json::Array& references) {
  if (const Json* index = value.find(node_key))
    return static_cast<size_t>(index->integer()) < references.size() ? references[index->integer()] : Json();
  if (value.items().empty() && value.members().empty()) return value;
  Json copy;
  for (const Json& item : value.items()) copy.push(put_references(item, references));
  for (const auto& [key, member] : value.members()) copy.set(key, put_references(member, references));
  return copy;
}

// `returned` is the array that the script's wrapper gives: the JSON, then its nodes.
Outcome read_result(Session& session, Tab& tab, const Json& returned) {
  const Json::Array items = CO_TRY(driver::items_of(tab, returned));
  if (items.empty()) co_return Json();
  Json::Array references;
  for (const Json& item : std::span(items).subspan(1)) {
    const Json node = CO_TRY(tab.call("DOM.describeNode", {{"objectId", item["objectId"]}}))["node"];
    references.push_back(session.reference_to(node["backendNodeId"].integer(),
                                              node.contains("shadowRootType") ? shadow_key : element_key));
  }
  co_return put_references(CO_UNWRAP(Json::parse(items.front()["value"].string())), references);
}

Outcome run_script(Session& session, std::string script, Json arguments, bool is_async) {
  const Element document = CO_TRY(session.document());
  Tab& tab = document.tab();
  Json::Array nodes;
  const Json plain = CO_TRY(take_references(session, arguments, nodes));
  const Json settings{
      {"isAsync", is_async}, {"nodeKey", node_key}, {"window", tab.target()}, {"values", plain}};
  nodes.insert(nodes.begin(), Json().set("value", settings));
  // The script is compiled with the wrapper, so it needs no eval, which a page may forbid.
  Json call = CO_TRY(in_page_world(document));
  call.set("functionDeclaration", concat("function () { return (", scripts::webdriver_script,
                                         ")(async function () {", script, "\n}, ...arguments); }"))
      .set("arguments", nodes)
      .set("awaitPromise", true)
      .set("userGesture", true)
      .set("objectGroup", Tab::object_group);
  const Error late =
      refuse("script timeout", "the script did not end within the session's script timeout").error();
  const Result<Json> outcome =
      co_await io::within(session.timeout("script"), late, tab.call("Runtime.callFunctionOn", call));
  if (!outcome && outcome.error().kind == driver::dialog_open) co_return Json();
  if (!outcome && outcome.error().kind == late.kind) co_await tab.stop_script_if_busy();
  if (!outcome && outcome.error().kind == cdp::failed)
    co_return refuse("javascript error", "the script did not finish: " + outcome.error().message);
  if (!outcome) co_return outcome;
  if (const Json* thrown = outcome->find("exceptionDetails")) {
    const std::string message = driver::exception_message(*thrown);
    co_return refuse(
        message == "Error: stale element reference" ? "stale element reference" : "javascript error",
        message);
  }
  // A plain value comes with the reply, and so survives a navigation that the script began.
  const Json& returned = (*outcome)["result"];
  const Json result = returned.contains("objectId") ? CO_TRY(read_result(session, tab, returned))
                                                    : CO_UNWRAP(Json::parse(returned["value"].string()));
  co_return result;
}

template <bool is_async>
Outcome execute(const Command& command) {
  const std::string script = CO_UNWRAP(command.text("script"));
  if (!command.body["args"].is_array()) co_return refuse("invalid argument", "'args' must be an array");
  co_return co_await run_script(command.session, script, command.body["args"], is_async);
}

// In the page's world, where the properties that its scripts have added can be seen.
Outcome get_property(const Command& command) {
  return run_script(command.session, "return arguments[0][arguments[1]];",
                    Json::Array{Json().set(element_key, command.path_values[0]), command.path_values[1]},
                    false);
}

Outcome execute_cdp(const Command& command) {
  const std::string method = CO_UNWRAP(command.text("cmd"));
  if (!command.body["params"].is_object()) co_return refuse("invalid argument", "'params' must be an object");
  Tab& tab = *CO_TRY(command.session.page());
  const Result<Json> result = co_await tab.call(method, command.body["params"]);
  if (!result && result.error().kind == cdp::unknown_method)
    co_return refuse("unknown command", result.error().message);
  if (!result && result.error().kind == cdp::bad_params)
    co_return refuse("invalid argument", result.error().message);
  co_return result;
}

}  // namespace

Routes script_commands() {
  return {{"POST execute/sync", execute<false>},
          {"POST execute/async", execute<true>},
          {"GET element/*/property/*", get_property},
          {"POST goog/cdp/execute", execute_cdp}};
}

}  // namespace skiff::serve::webdriver
