#include "engine/page/snapshot_filler.h"

#include "engine/page/page.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/html_iframe_element.h"

namespace skiff::page {
namespace {

namespace css = web::css;
using observe::NodeKind;

observe::Namespace namespace_of(const web::Element& element) {
  if (element.is_html_element()) return observe::Namespace::Html;
  if (element.ns() == web::ns::svg()) return observe::Namespace::Svg;
  return element.ns() == web::ns::mathml() ? observe::Namespace::MathMl : observe::Namespace::Other;
}

class Filler {
 public:
  Filler(Page& page, const observe::SnapshotRequest& request)
      : page_(page), request_(request), is_flat_(request.tree == observe::TreeKind::Flat) {}

  observe::Snapshot fill() && {
    size_t count = 0;
    for ([[maybe_unused]] const web::Node& node : web::subtree_with_shadows(page_.main_frame().document()))
      ++count;
    snapshot_.reserve(count);
    // Nodes still to visit; null closes the node that was opened last.
    pending_.push_back(&page_.main_frame().document());
    while (!pending_.empty()) {
      web::Node* node = pending_.back();
      pending_.pop_back();
      node ? visit(*node) : snapshot_.close();
    }
    return std::move(snapshot_);
  }

 private:
  int32_t id_of(web::Node& node) const { return request_.backend_ids ? page_.node_ids().id_of(node) : 0; }

  std::string_view name_of(const web::QualifiedName& name) {
    return name.prefix.empty() ? name.local.view() : snapshot_.keep(name.to_string());
  }

  void visit(web::Node& node) {
    if (web::Element* element = node.as_element())
      open_element(*element);
    else if (node.is_document())
      open_document(static_cast<web::Document&>(node));
    else if (node.is_shadow_root())
      snapshot_.open({.kind = NodeKind::ShadowRoot, .backend_id = id_of(node)});
    else
      return add_leaf(node);
    pending_.push_back(nullptr);
    const size_t first = pending_.size();
    queue_children(node);
    std::reverse(pending_.begin() + static_cast<ptrdiff_t>(first), pending_.end());
  }

  void queue_children(web::Node& node) {
    const web::Element* element = node.as_element();
    if (is_flat_) {
      for (web::Node* child = web::flat_first_child(node); child; child = web::flat_next_sibling(*child))
        pending_.push_back(child);
    } else {
      if (element && element->attached_shadow_root()) pending_.push_back(element->attached_shadow_root());
      const web::Node& holder =
          node.is_html("template"_atom) ? static_cast<web::HTMLTemplateElement&>(node).content() : node;
      for (web::Node* child = holder.first_child(); child; child = child->next_sibling())
        pending_.push_back(child);
    }
    if (!request_.frames || !web::as_frame_container(&node)) return;
    if (const web::Navigable* frame = web::as_frame_container(&node)->content_frame())
      pending_.push_back(&frame->document());
  }

  void open_document(web::Document& document) {
    if (is_flat_) css::update_style(document);
    observe::DocumentInfo info{.url = document.url().href(),
                               .base_url = document.base_url().href(),
                               .encoding = document.encoding(),
                               .quirks = document.in_quirks_mode()};
    if (page_.status.response && &document == &page_.main_frame().document())
      info.link_header = snapshot_.keep(page_.status.response->headers.get("link").value_or(""));
    snapshot_.open_document(info, id_of(document));
  }

  void open_element(web::Element& element) {
    observe::Node node{.name_space = namespace_of(element),
                       .in_shadow_tree = element.is_in_shadow_tree(),
                       .focused = element.has_state(web::ElementState::Focus),
                       .checked = element.has_state(web::ElementState::Checked),
                       .indeterminate = element.has_state(web::ElementState::Indeterminate),
                       .backend_id = id_of(element),
                       .name = name_of(element.qualified_name())};
    if (const css::ElementRendering* rendering = is_flat_ ? css::rendering_of(element) : nullptr) {
      node.display = observe::parse_display(rendering->style->display());
      node.invisible = !(*rendering->style)[css::Property::visibility].is("visible"_atom);
    }
    if (is_flat_ && (element.is_html("input"_atom) || element.is_html("textarea"_atom))) {
      node.has_value = true;
      node.text = snapshot_.keep(web::control_value(element).value_or(""));
    }
    snapshot_.open(node);
    for (const web::Attribute& attribute : element.attribute_list())
      snapshot_.add_attribute(name_of(attribute.name), attribute.value);
    if (request_.listeners && element.listeners())
      for (const web::EventListener* listener : element.listeners()->all())
        snapshot_.add_listener(listener->type);
  }

  void add_leaf(web::Node& leaf) {
    if (is_flat_ && !leaf.is_text()) return;
    observe::Node node{
        .kind = NodeKind::Text, .in_shadow_tree = leaf.is_in_shadow_tree(), .backend_id = id_of(leaf)};
    if (leaf.is_character_data()) node.text = static_cast<web::CharacterData&>(leaf).data();
    if (leaf.is_comment()) {
      node.kind = NodeKind::Comment;
    } else if (leaf.is_doctype()) {
      node.kind = NodeKind::Doctype;
      node.name = static_cast<web::DocumentType&>(leaf).name();
    } else if (!leaf.is_text()) {
      node.kind = NodeKind::ProcessingInstruction;
      node.name = static_cast<web::ProcessingInstruction&>(leaf).target();
    }
    snapshot_.add(node);
  }

  Page& page_;
  const observe::SnapshotRequest& request_;
  bool is_flat_;
  observe::Snapshot snapshot_;
  std::vector<web::Node*> pending_;
};

}  // namespace

observe::Snapshot take_snapshot(Page& page, const observe::SnapshotRequest& request) {
  return Filler(page, request).fill();
}

}  // namespace skiff::page
