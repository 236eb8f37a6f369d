#include "base/strings.h"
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

// Deeper replies would be more than a JSON reader takes.
constexpr int64_t max_described_depth = 400;

Json attributes_of(const web::Element& element) {
  Json pairs = Json::array();
  for (const web::Attribute& attribute : element.attribute_list())
    pairs.push(attribute.name.to_string()).push(attribute.value);
  return pairs;
}

bool is_blank_text(const web::Node& node) {
  return node.is_text() && trim(static_cast<const web::CharacterData&>(node).data()).empty();
}

class DomDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"getDocument", &DomDomain::get_document},
                     {"describeNode", &DomDomain::describe_node},
                     {"querySelector", &DomDomain::query_selector},
                     {"querySelectorAll", &DomDomain::query_selector_all},
                     {"resolveNode", &DomDomain::resolve_node},
                     {"requestNode", &DomDomain::request_node},
                     {"getAttributes", &DomDomain::get_attributes},
                     {"getOuterHTML", &DomDomain::get_outer_html},
                     {"getFrameOwner", &DomDomain::get_frame_owner}});
  }

 private:
  int32_t id_of(web::Node& node) const { return page().node_ids().id_of(node); }

  Json describe(web::Node& node, int64_t depth, bool pierces) const {
    const web::Element* element = node.as_element();
    Json json{{"nodeId", id_of(node)},
              {"backendNodeId", id_of(node)},
              {"nodeType", std::to_underlying(node.node_type())},
              {"nodeName", web::node_name(node)},
              {"localName", element ? element->local_name().view() : ""},
              {"nodeValue", node.is_character_data() ? static_cast<web::CharacterData&>(node).data() : ""}};
    if (node.is_character_data() || node.is_doctype()) return json;

    Json children = Json::array();
    size_t count = 0;
    for (web::Node& child : web::children_of(node)) {
      if (is_blank_text(child)) continue;
      ++count;
      if (depth > 0)
        children.push(std::move(describe(child, depth - 1, pierces).set("parentId", id_of(node))));
    }
    json.set("childNodeCount", count);
    if (depth > 0) json.set("children", std::move(children));
    if (node.is_document())
      json.set("documentURL", node.document().url().href()).set("baseURL", node.document().base_url().href());
    if (node.is_shadow_root()) json.set("shadowRootType", static_cast<web::ShadowRoot&>(node).mode());
    if (element) describe_element(json, *element, pierces ? depth - 1 : 0, pierces);
    return json;
  }

  void describe_element(Json& json, const web::Element& element, int64_t inner_depth, bool pierces) const {
    json.set("attributes", attributes_of(element));
    if (web::ShadowRoot* root = element.attached_shadow_root())
      json.set("shadowRoots", Json::Array{describe(*root, inner_depth, pierces)});
    const auto* iframe = web::as_frame_container(&element);
    if (const auto* content = static_cast<page::Frame*>(iframe ? iframe->content_frame() : nullptr))
      json.set("frameId", content->id())
          .set("contentDocument", describe(content->document(), inner_depth, pierces));
    else if (const page::Frame* own = page::Frame::of(element.document());
             own && element.document().document_element() == &element)
      json.set("frameId", own->id());
  }

  Json describe_as_asked(web::Node& node, const Command& command, int64_t default_depth) const {
    const int64_t depth = command.params["depth"].integer(default_depth);
    return describe(node, depth < 0 ? max_described_depth : std::min(depth, max_described_depth),
                    command.params["pierce"].boolean());
  }

  Outcome get_document(const Command& command) {
    return Json().set("root", describe_as_asked(page().main_frame().document(), command, 2));
  }

  Outcome describe_node(const Command& command) {
    return Json().set("node", describe_as_asked(*TRY(node_of(session_, command)), command, 0));
  }

  Outcome query_selector(const Command& command) {
    const Result<web::Element*> found =
        web::query_selector(*TRY(node_of(session_, command)), TRY(command.string("selector")));
    if (!found) return fail("DOM Error while querying");
    return Json{{"nodeId", *found ? id_of(**found) : 0}};
  }

  Outcome query_selector_all(const Command& command) {
    const Result<web::NodeList*> found =
        web::query_selector_all(*TRY(node_of(session_, command)), TRY(command.string("selector")));
    if (!found) return fail("DOM Error while querying");
    Json ids = Json::array();
    for (uint32_t i = 0; i < (*found)->length(); ++i) ids.push(id_of(*(*found)->item(i)));
    return Json{{"nodeIds", ids}};
  }

  Outcome resolve_node(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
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
    return Json{{"nodeId", id_of(*TRY(node_of(session_, command)))}};
  }

  Outcome get_attributes(const Command& command) {
    const web::Element* element = TRY(node_of(session_, command))->as_element();
    if (!element) return fail("Node is not an Element");
    return Json{{"attributes", attributes_of(*element)}};
  }

  Outcome get_outer_html(const Command& command) {
    const web::Node& node = *TRY(node_of(session_, command));
    return Json().set("outerHTML", node.is_document() || node.is_fragment() ? web::serialize_children(node)
                                                                            : web::serialize_node(node));
  }

  Outcome get_frame_owner(const Command& command) {
    web::Element* owner = TRY(frame_of(command))->container();
    if (!owner) return fail("Frame with the given id does not belong to the target.");
    return Json{{"backendNodeId", id_of(*owner)}, {"nodeId", id_of(*owner)}};
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_domain(Session& session) { return std::make_unique<DomDomain>(session); }

}  // namespace skiff::devtools
