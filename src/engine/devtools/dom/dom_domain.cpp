#include "base/strings.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/dom/node_writer.h"
#include "engine/devtools/evaluation.h"
#include "engine/devtools/node_lookup.h"
#include "engine/page/page.h"
#include "engine/web/css/selectors/query.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/node_list.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/parser/serializer.h"

namespace skiff::devtools {
namespace {

// -1 is all the way down.
int depth_of(const Command& command, int fallback) {
  const int64_t depth = command.params["depth"].integer(fallback);
  return static_cast<int>(depth < 0 ? max_described_depth : std::min<int64_t>(depth, max_described_depth));
}

// Children come before their parents.
void flatten(Json node, Json& nodes) {
  if (Json* children = node.find("children")) {
    const Json taken = std::exchange(*children, Json::array());
    for (const Json& child : taken.items()) flatten(child, nodes);
  }
  nodes.push(std::move(node));
}

class DomDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    // These are the Overlay domain's, under their old names.
    if (is_one_of(method, {"highlightNode", "highlightRect", "hideHighlight"}))
      return session_.handle(concat("Overlay.", method), command);
    return dispatch(method, command,
                    {{"enable", &DomDomain::enable},
                     {"disable", &DomDomain::disable},
                     {"getDocument", &DomDomain::get_document},
                     {"getFlattenedDocument", &DomDomain::get_flattened_document},
                     {"requestChildNodes", &DomDomain::request_child_nodes},
                     {"pushNodesByBackendIdsToFrontend", &DomDomain::push_nodes},
                     {"describeNode", &DomDomain::describe},
                     {"querySelector", &DomDomain::query_selector},
                     {"querySelectorAll", &DomDomain::query_selector_all},
                     {"resolveNode", &DomDomain::resolve_node},
                     {"requestNode", &DomDomain::request_node},
                     {"getAttributes", &DomDomain::get_attributes},
                     {"getOuterHTML", &DomDomain::get_outer_html},
                     {"getFrameOwner", &DomDomain::get_frame_owner}});
  }

  // Here and not in the mirror, so that the client has heard of the navigation first.
  void did_commit(page::Frame& frame) override { mirror().replace_document_of(frame); }
  void did_attach(page::Frame& frame) override { mirror().replace_document_of(frame); }

 private:
  DomMirror& mirror() const { return *session_.dom; }

  Outcome enable(const Command& command) {
    if (!mirror().is_enabled())
      mirror().shows_whitespace = command.params["includeWhitespace"].string() == "all";
    mirror().enable();
    return {};
  }

  Outcome disable(const Command&) {
    if (!mirror().is_enabled()) return fail("DOM agent hasn't been enabled");
    mirror().disable();
    return {};
  }

  Outcome get_document(const Command& command) {
    mirror().enable();
    return Json().set("root", mirror().start_over(depth_of(command, 2), command.params["pierce"].boolean()));
  }

  Outcome get_flattened_document(const Command& command) {
    if (!mirror().is_enabled()) return fail("DOM agent hasn't been enabled");
    Json nodes = Json::array();
    flatten(mirror().start_over(depth_of(command, -1), command.params["pierce"].boolean()), nodes);
    return Json().set("nodes", std::move(nodes));
  }

  Outcome request_child_nodes(const Command& command) {
    if (const int64_t depth = command.params["depth"].integer(1); depth == 0 || depth < -1)
      return fail("Please provide a positive integer as a depth or -1 for entire subtree");
    if (web::Node* node = mirror().find(TRY(command.integer("nodeId"))))
      mirror().push_children(*node, depth_of(command, 1), command.params["pierce"].boolean());
    return {};
  }

  Outcome push_nodes(const Command& command) {
    if (!mirror().has_document()) return fail("Document needs to be requested first");
    Json ids = Json::array();
    for (const Json& id : command.params["backendNodeIds"].items()) {
      web::Node* node = page().node_ids().find(id.integer());
      ids.push(node ? mirror().push(*node) : 0);
    }
    return Json{{"nodeIds", ids}};
  }

  Outcome describe(const Command& command) {
    const NodeWriter writer{page(), mirror(), /*binds=*/false, command.params["pierce"].boolean()};
    return Json().set("node", writer.write(*TRY(node_of(session_, command)), depth_of(command, 0)));
  }

  Result<web::Node*> container_of(const Command& command) const {
    web::Node* node = TRY(node_of(session_, command));
    if (!is_container(*node)) return fail("Not a container node");
    return node;
  }

  Outcome query_selector(const Command& command) {
    const Result<web::Element*> found =
        web::query_selector(*TRY(container_of(command)), TRY(command.string("selector")));
    if (!found) return fail("DOM Error while querying");
    return Json{{"nodeId", *found ? mirror().push(**found) : 0}};
  }

  Outcome query_selector_all(const Command& command) {
    const Result<web::NodeList*> found =
        web::query_selector_all(*TRY(container_of(command)), TRY(command.string("selector")));
    if (!found) return fail("DOM Error while querying");
    Json ids = Json::array();
    for (uint32_t i = 0; i < (*found)->length(); ++i) ids.push(mirror().push(*(*found)->item(i)));
    return Json{{"nodeIds", ids}};
  }

  Outcome resolve_node(const Command& command) {
    if (command.params.contains("nodeId") == command.params.contains("backendNodeId"))
      return fail("Either nodeId or backendNodeId must be specified.");
    const Result<web::Node*> found = node_of(session_, command);
    if (!found) return fail("No node with given id found");
    web::Node& node = **found;
    page::Frame* frame = page::Frame::of(node.document());
    if (!frame) return fail("Node with given id does not belong to the document");
    frame->mark_window_seen();
    const ExecutionContext& context = command.params.contains("executionContextId")
                                          ? *TRY(context_of(session_, command, "executionContextId"))
                                          : session_.contexts.of(*frame, 0);
    const js::RealmScope scope(*context.realm);
    return Json{{"object", TRY(session_.objects->wrap(
                               node.wrapper(), {context.id, command.params["objectGroup"].string()}))}};
  }

  Outcome request_node(const Command& command) {
    return Json{{"nodeId", mirror().push(*TRY(node_of(session_, command)))}};
  }

  Outcome get_attributes(const Command& command) {
    return Json{{"attributes", attributes_of(*TRY(element_of(session_, command)))}};
  }

  Outcome get_outer_html(const Command& command) {
    const web::Node& node = *TRY(node_of(session_, command));
    const web::ShadowRootSelection shadows{.all = command.params["includeShadowDOM"].boolean()};
    return Json().set("outerHTML", node.is_document() || node.is_fragment()
                                       ? web::serialize_children(node, shadows)
                                       : web::serialize_node(node, shadows));
  }

  Outcome get_frame_owner(const Command& command) {
    const page::Frame* frame = page().find_frame(TRY(command.string("frameId")));
    if (!frame) return fail("Frame with the given id was not found.");
    if (!frame->container()) return fail("Frame with the given id does not belong to the target.");
    return mirror().ids_of(*frame->container());
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_domain(Session& session) { return std::make_unique<DomDomain>(session); }

}  // namespace skiff::devtools
