#include "host/driver/element.h"

#include "base/strings.h"

namespace skiff::driver {
namespace {

constexpr io::Milliseconds retry_interval = 40;

// A refused command means that the node or its document has gone; other errors stand.
bool means_gone(const Error& error) {
  return error.kind == cdp::failed || error.kind == cdp::bad_params || error.kind == node_not_found;
}

std::vector<std::string> frame_ids(const Json& tree) {
  std::vector<const Json*> nodes{&tree};
  std::vector<std::string> ids;
  for (size_t i = 0; i < nodes.size(); ++i) {
    ids.push_back((*nodes[i])["frame"]["id"].string());
    for (const Json& child : (*nodes[i])["childFrames"].items()) nodes.push_back(&child);
  }
  return ids;
}

}  // namespace

std::string Target::describe() const {
  return selector ? "selector: " + *selector : concat("backendNodeId: ", backend_node_id.value_or(0));
}

std::vector<std::string> split_piercing_selector(std::string_view selector) {
  std::vector<std::string> parts;
  size_t start = 0;
  char quote = 0;
  for (size_t i = 0; i < selector.size(); ++i) {
    const char c = selector[i];
    if (c == '\\') {
      ++i;
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else if (quote == 0 && selector.substr(i).starts_with(">>>")) {
      parts.emplace_back(selector.substr(start, i - start));
      start = (i += 2) + 1;
    }
  }
  parts.emplace_back(selector.substr(start));
  return parts;
}

Task<Result<Json>> Element::invoke(std::string_view helper, Json::Array arguments, bool by_value) const {
  const std::string function = concat("function (rest) { return skiff.", helper, "(this, ...rest); }");
  const Json argument{{"value", std::move(arguments)}};
  Json outcome = CO_TRY(tab_->call("Runtime.callFunctionOn", {{"objectId", object_},
                                                              {"functionDeclaration", function},
                                                              {"arguments", Json::Array{argument}},
                                                              {"returnByValue", by_value},
                                                              {"objectGroup", Tab::object_group}}));
  const Json* thrown = outcome.find("exceptionDetails");
  if (!thrown) co_return outcome.take("result");
  // Helpers refuse by throwing "<Kind>: <reason>".
  const std::string message = exception_message(*thrown);
  for (const ErrorKind kind : {invalid_params, not_actionable})
    if (const std::string prefix = concat("Error: ", kind.name, ": "); message.starts_with(prefix))
      co_return fail(kind, message.substr(prefix.size()));
  co_return fail(internal_error, concat(helper, " failed in the page: ", message));
}

Task<Result<Json>> Element::ask(std::string_view helper, Json::Array arguments) const {
  co_return CO_TRY(invoke(helper, std::move(arguments), true)).take("value");
}

Task<Result<Element>> Element::ask_for_node(std::string_view helper, Json::Array arguments) const {
  const Json found = CO_TRY(invoke(helper, std::move(arguments), false));
  if (!found.contains("objectId")) co_return fail(node_not_found, "no such node");
  co_return Element(*tab_, frame_, found["objectId"].string());
}

Task<Result<Json::Array>> items_of(Tab& tab, const Json& array) {
  const Json found =
      CO_TRY(tab.call("Runtime.getProperties", {{"objectId", array["objectId"]}, {"ownProperties", true}}));
  Json::Array items;
  for (const Json& property : found["result"].items())
    if (parse_integer(property["name"].string())) items.push_back(property["value"]);
  co_return items;
}

Task<Result<std::vector<Element>>> Element::ask_for_nodes(std::string_view helper,
                                                          Json::Array arguments) const {
  const Json array = CO_TRY(invoke(helper, std::move(arguments), false));
  std::vector<Element> nodes;
  for (const Json& item : CO_TRY(items_of(*tab_, array)))
    nodes.push_back({*tab_, frame_, item["objectId"].string()});
  co_return nodes;
}

Task<Result<Element>> Element::document(Tab& tab, std::string frame) {
  const int64_t world = CO_TRY(tab.helper_world(frame));
  const Json found = CO_TRY(
      tab.call("Runtime.evaluate",
               {{"expression", "document"}, {"contextId", world}, {"objectGroup", Tab::object_group}}));
  co_return Element(tab, frame, found["result"]["objectId"].string());
}

Task<Result<Element>> Element::focused(Tab& tab) {
  Element element = CO_TRY(document(tab, tab.target()));
  for (Result<Element> root = element; root; root = co_await element.inner_root()) {
    const Result<Element> inner = co_await root->ask_for_node("activeElement");
    if (!inner && inner.error().kind == node_not_found) break;
    element = CO_UNWRAP(inner);
  }
  co_return element;
}

Task<Result<Element>> Element::at(Tab& tab, double x, double y) {
  const Json view = CO_TRY(tab.call("Page.getLayoutMetrics"))["cssVisualViewport"];
  const Json found =
      CO_TRY(tab.call("DOM.getNodeForLocation", {{"x", std::floor(x + view["pageX"].number())},
                                                 {"y", std::floor(y + view["pageY"].number())}}));
  const Result<Element> hit = co_await by_id(tab, found["backendNodeId"].integer());
  if (hit || hit.error().kind != node_not_found) co_return hit;
  // Chromium may name a pseudo-element, which is no node.
  co_return co_await document(tab, found["frameId"].string());
}

Task<Result<int64_t>> Element::backend_id() const {
  co_return CO_TRY(tab_->call("DOM.describeNode", reference()))["node"]["backendNodeId"].integer();
}

Task<std::string> Element::describe() const {
  const Json node = (co_await tab_->call("DOM.describeNode", reference())).value_or(Json())["node"];
  const Json details =
      (co_await tab_->call("LP.getNodeDetails", {{"backendNodeId", node["backendNodeId"]}})).value_or(Json());
  const std::string& selector = details["nodeDetails"]["selector"].string();
  co_return selector.empty() ? node["localName"].string() : selector;
}

Task<Result<Element>> Element::frame_owner() const {
  if (frame_ == tab_->target()) co_return fail(node_not_found, "the main frame has no owner");
  const Json owner = CO_TRY(tab_->call("DOM.getFrameOwner", {{"frameId", frame_}}));
  co_return co_await by_id(*tab_, owner["backendNodeId"].integer());
}

Task<Result<Element>> Element::by_id_in(Tab& tab, int64_t id, std::string frame) {
  const int64_t world = CO_TRY(tab.helper_world(frame));
  const Json resolved = CO_TRY(
      tab.call("DOM.resolveNode",
               {{"backendNodeId", id}, {"executionContextId", world}, {"objectGroup", Tab::object_group}}));
  const Element element(tab, frame, resolved["object"]["objectId"].string());
  if (!CO_TRY(element.ask("isInThisDocument")).boolean()) co_return fail(node_not_found, "not in this frame");
  co_return element;
}

// An id does not say which frame it is in, so each is asked.
Task<Result<Element>> Element::by_id(Tab& tab, int64_t id) {
  std::vector<std::string> frames{tab.target()};
  for (size_t i = 0; i < frames.size(); ++i) {
    const Result<Element> element = co_await by_id_in(tab, id, frames[i]);
    if (element || !means_gone(element.error())) co_return element;
    if (i == 0) frames = frame_ids(CO_TRY(tab.call("Page.getFrameTree"))["frameTree"]);
  }
  co_return fail(node_not_found, "in no frame");
}

// The frame's document or the shadow root, even a closed one, that ">>>" steps into.
Task<Result<Element>> Element::inner_root() const {
  const Json node = CO_TRY(tab_->call("DOM.describeNode", reference()))["node"];
  if (node.contains("frameId") && node["frameId"].string() != frame_)
    co_return co_await document(*tab_, node["frameId"].string());
  for (const Json& root : node["shadowRoots"].items())
    if (root["shadowRootType"].string() != "user-agent")
      co_return co_await by_id_in(*tab_, root["backendNodeId"].integer(), frame_);
  co_return fail(node_not_found, "nothing to step into");
}

Task<Result<Element>> Element::by_selector(Tab& tab, std::string selector) {
  const std::vector<std::string> parts = split_piercing_selector(selector);
  Element element = CO_TRY(document(tab, tab.target()));
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) element = CO_TRY(element.inner_root());
    element = CO_TRY(element.ask_for_node("query", {parts[i]}));
  }
  co_return element;
}

Task<Result<Element>> Element::find(Tab& tab, const Target& target) {
  if (!target.is_given()) co_return fail(invalid_params, "give a selector or a backendNodeId");
  const int64_t id = target.backend_node_id.value_or(0);
  Task<Result<Element>> search = target.selector ? by_selector(tab, *target.selector) : by_id(tab, id);
  const Result<Element> element = co_await search;
  if (element || !means_gone(element.error())) co_return element;
  if (element.error().kind != node_not_found) tab.forget_helper_worlds();
  if (target.selector)
    co_return fail(node_not_found,
                   concat("no element matches selector: ", *target.selector, "; read tree to see the page"));
  co_return fail(node_not_found,
                 concat("backendNodeId ", id, " is not on the page; read tree for current ids"));
}

Task<> let_page_run(Tab& tab, io::Deadline deadline) {
  const io::Milliseconds pause = std::min(retry_interval, deadline.remaining());
  if (tab.has_fast_clock())
    std::ignore = co_await tab.wait({{"script", "false"}}, pause);
  else
    co_await io::sleep(pause);
}

Task<Result<Element>> wait_for_element(Tab& tab, const Target& target, io::Deadline deadline) {
  for (;;) {
    const Result<Element> element = co_await Element::find(tab, target);
    // A node that has gone does not come back under the same id.
    if (element || element.error().kind != node_not_found || !target.selector || deadline.has_passed())
      co_return element;
    if (split_piercing_selector(*target.selector).size() > 1) {
      co_await let_page_run(tab, deadline);
    } else if (!CO_TRY(tab.wait({{"selector", *target.selector}}, deadline.remaining()))["met"].boolean()) {
      co_return element;
    }
  }
}

Task<Result<Json>> ask_page(Tab& tab, std::string_view helper, Json::Array arguments) {
  const Element document = CO_TRY(Element::document(tab, tab.target()));
  co_return co_await document.ask(helper, std::move(arguments));
}

}  // namespace skiff::driver
