#include "engine/devtools/dom/node_writer.h"

#include "engine/page/page.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/elements/html_slot_element.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/html_iframe_element.h"

namespace skiff::devtools {
namespace {

constexpr int max_unasked_depth = 32;

Json backend_node(page::Page& page, web::Node& node) {
  return {{"nodeType", std::to_underlying(node.node_type())},
          {"nodeName", web::node_name(node)},
          {"backendNodeId", page.node_ids().id_of(node)}};
}

void write_document(Json& json, const web::Document& document) {
  constexpr std::array modes{"NoQuirksMode", "LimitedQuirksMode", "QuirksMode"};
  json.set("documentURL", document.url().href())
      .set("baseURL", document.base_url().href())
      .set("xmlVersion", document.is_html() ? "" : "1.0")
      .set("compatibilityMode", modes.at(std::to_underlying(document.quirks_mode())));
}

void write_element(Json& json, web::Element& element, const NodeWriter& writer, int depth) {
  const int inner_depth = writer.pierces ? depth : 0;
  json.set("localName", element.local_name().view()).set("attributes", attributes_of(element));
  if (element.ns() == web::ns::svg()) json.set("isSVG", true);
  if (web::ShadowRoot* root = element.attached_shadow_root())
    json.set("shadowRoots", std::move(Json::array().push(writer.write(*root, inner_depth))));
  if (element.is_html("template"_atom))
    json.set("templateContent", writer.write(static_cast<web::HTMLTemplateElement&>(element).content(), 0));
  if (const auto* slot = js::downcast<web::HTMLSlotElement>(&element); slot && slot->is_in_shadow_tree()) {
    Json assigned = Json::array();
    for (web::Node* node : slot->assigned)
      if (writer.mirror.shows(*node)) assigned.push(backend_node(writer.page, *node));
    json.set("distributedNodes", std::move(assigned));
  }
  web::Document* content = content_document_of(element);
  if (content) json.set("contentDocument", writer.write(*content, inner_depth));
  if (content || element.parent_node() == &element.document())
    if (const page::Frame* frame = page::Frame::of(content ? *content : element.document()))
      json.set("frameId", frame->id());
}

}  // namespace

Json attributes_of(const web::Element& element) {
  Json pairs = Json::array();
  for (const web::Attribute& attribute : element.attribute_list())
    pairs.push(attribute.name.to_string()).push(attribute.value);
  return pairs;
}

web::Document* content_document_of(const web::Node& node) {
  const web::FrameContainer* container = web::as_frame_container(&node);
  return container && container->content_frame() ? &container->content_frame()->document() : nullptr;
}

std::vector<web::Node*> inner_trees_of(const web::Node& node) {
  std::vector<web::Node*> trees;
  if (!node.is_element()) return trees;
  if (web::Node* root = node.as_element()->attached_shadow_root()) trees.push_back(root);
  if (web::Node* content = content_document_of(node)) trees.push_back(content);
  if (node.is_html("template"_atom))
    trees.push_back(&static_cast<const web::HTMLTemplateElement&>(node).content());
  return trees;
}

Json NodeWriter::write(web::Node& node, int depth) const {
  Json json{{"nodeId", binds ? mirror.bind(node) : mirror.id_of(node)},
            {"backendNodeId", page.node_ids().id_of(node)},
            {"nodeType", std::to_underlying(node.node_type())},
            {"nodeName", web::node_name(node)},
            {"localName", ""},
            {"nodeValue", node.is_character_data() ? static_cast<web::CharacterData&>(node).data() : ""}};
  if (const auto* doctype = js::downcast<web::DocumentType>(&node))
    json.set("publicId", doctype->public_id()).set("systemId", doctype->system_id());
  if (const auto* attribute = js::downcast<web::Attr>(&node))
    json.set("localName", attribute->local_name().view())
        .set("name", attribute->name())
        .set("value", attribute->value());
  if (web::Element* slot = web::slot_of(node)) json.set("assignedSlot", backend_node(page, *slot));
  if (!is_container(node)) return json;

  if (node.is_document()) write_document(json, node.document());
  if (node.is_shadow_root()) json.set("shadowRootType", static_cast<web::ShadowRoot&>(node).mode());
  if (node.is_element()) write_element(json, *node.as_element(), *this, depth);
  json.set("childNodeCount", mirror.count_children(node));
  // A lone text comes unasked, and so do the children of a host, a slot or a template.
  const web::Node* first = node.first_child();
  const bool has_lone_text = first && first->is_text() && !first->next_sibling();
  const bool is_forced =
      json.contains("shadowRoots") || json.contains("distributedNodes") || json.contains("templateContent");
  if (depth > 0 || (binds && (has_lone_text || is_forced) && depth > -max_unasked_depth))
    json.set("children", write_children(node, depth - 1));
  return json;
}

Json NodeWriter::write_children(web::Node& parent, int depth) const {
  Json children = Json::array();
  if (binds) mirror.note_children_sent(parent);
  const int32_t parent_id = binds ? mirror.id_of(parent) : 0;
  for (web::Node& child : web::children_of(parent))
    if (mirror.shows(child)) children.push(std::move(write(child, depth).set("parentId", parent_id)));
  return children;
}

}  // namespace skiff::devtools
