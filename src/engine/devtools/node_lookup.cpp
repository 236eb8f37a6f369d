#include "engine/devtools/node_lookup.h"

#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/evaluation.h"
#include "engine/page/page.h"
#include "engine/web/css/selectors/query.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/html_iframe_element.h"

namespace skiff::devtools {

Result<web::Node*> node_of(Session& session, const Command& command) {
  const Json& params = command.params;
  if (params.contains("objectId")) {
    auto* node = js::unwrap_as<web::Node>(TRY(find_held(session, TRY(command.string("objectId")))).value);
    if (!node) return fail("Object id doesn't reference a Node");
    return node;
  }
  const bool is_backend = params.contains("backendNodeId");
  if (!is_backend && !params.contains("nodeId"))
    return fail("Either nodeId, backendNodeId or objectId must be specified");
  web::Node* node = is_backend ? session.page.node_ids().find(TRY(command.integer("backendNodeId")))
                               : session.dom->find(TRY(command.integer("nodeId")));
  if (!node)
    return fail(is_backend ? "No node found for given backend id" : "Could not find node with given id");
  return node;
}

Result<web::Element*> element_of(Session& session, const Command& command) {
  web::Element* element = TRY(node_of(session, command))->as_element();
  if (!element) return fail("Node is not an Element");
  return element;
}

Result<web::Element*> query_through(page::Page& page, std::string_view selector) {
  constexpr std::string_view step = " >>> ";
  web::Node* root = &page.main_frame().document();
  for (size_t at = selector.find(step); at != std::string_view::npos; at = selector.find(step)) {
    web::Element* host = TRY(web::query_selector(*root, selector.substr(0, at)));
    if (!host) return nullptr;
    const auto* iframe = web::as_frame_container(host);
    root = host->attached_shadow_root();
    if (iframe && iframe->content_frame()) root = &iframe->content_frame()->document();
    if (!root) return nullptr;
    selector.remove_prefix(at + step.size());
  }
  return web::query_selector(*root, selector);
}

}  // namespace skiff::devtools
