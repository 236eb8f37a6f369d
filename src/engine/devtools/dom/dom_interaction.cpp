// The methods of the DOM domain that aim at an element or act on it.
#include "base/strings.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/input/given_files.h"
#include "engine/devtools/node_lookup.h"
#include "engine/page/page.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/file/file_list.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/input/mouse.h"
#include "engine/web/layout/box_model.h"
#include "engine/web/layout/queries.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

Json to_json(const layout::Quad& quad) {
  Json numbers;
  for (const layout::Point corner : quad) numbers.push(corner.x).push(corner.y);
  return numbers;
}

bool lends_its_place(web::Node& node) {
  const web::css::ElementRendering* rendering =
      node.is_element() ? web::css::rendering_of(*node.as_element()) : nullptr;
  return rendering && rendering->style->display() == "contents"_atom;
}

// The node, or for `display: contents` the descendants that stand in its place. Only those with boxes.
std::vector<web::Node*> shown_parts(web::Node& root) {
  std::vector<web::Node*> parts;
  for (std::vector<web::Node*> pending{&root}; !pending.empty();) {
    web::Node* node = pending.back();
    pending.pop_back();
    if (!layout::client_quads(*node).empty()) parts.push_back(node);
    const auto first = std::ssize(pending);
    if (lends_its_place(*node))
      for (web::Node* child = web::flat_first_child(*node); child; child = web::flat_next_sibling(*child))
        pending.push_back(child);
    std::reverse(pending.begin() + first, pending.end());
  }
  return parts;
}

class DomInteraction final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"getBoxModel", &DomInteraction::get_box_model},
                     {"getContentQuads", &DomInteraction::get_content_quads},
                     {"getNodeForLocation", &DomInteraction::get_node_for_location},
                     {"scrollIntoViewIfNeeded", &DomInteraction::scroll_into_view},
                     {"focus", &DomInteraction::focus},
                     {"setFileInputFiles", &DomInteraction::set_file_input_files}});
  }

 private:
  Outcome get_box_model(const Command& command) {
    const std::optional<layout::BoxModel> model = layout::box_model_of(*TRY(node_of(session_, command)));
    if (!model) return fail("Could not compute box model.");
    return Json{{"model",
                 {{"content", to_json(model->content)},
                  {"padding", to_json(model->padding)},
                  {"border", to_json(model->border)},
                  {"margin", to_json(model->margin)},
                  {"width", std::round(model->size.width)},
                  {"height", std::round(model->size.height)}}}};
  }

  Outcome get_content_quads(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    Json quads = Json::array();
    if (const auto viewport = node.is_document() ? layout::box_model_of(node) : std::nullopt)
      quads.push(to_json(viewport->border));
    const layout::Matrix to_top = layout::frame_to_top_viewport(node.document());
    for (web::Node* part : shown_parts(node))
      for (layout::Quad quad : layout::client_quads(*part)) {
        for (layout::Point& corner : quad) corner = to_top.map(corner);
        quads.push(to_json(quad));
      }
    return Json{{"quads", quads}};
  }

  Outcome get_node_for_location(const Command& command) {
    web::Document& top = page().main_frame().document();
    const layout::Point in_page{static_cast<float>(TRY(command.integer("x"))),
                                static_cast<float>(TRY(command.integer("y")))};
    web::Element* found = web::element_at(top, in_page - layout::scroll_offset(top));
    if (!found) return fail("No node found at given location");
    return session_.dom->ids_of(*found).set("frameId", page::Frame::of(found->document())->id());
  }

  Outcome scroll_into_view(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    if (!node.is_connected()) return fail("Node is detached from document");
    if (node.is_document()) return {};
    const std::vector<web::Node*> parts = shown_parts(node);
    if (parts.empty()) return fail("Node does not have a layout object");
    std::optional<layout::Rect> part;
    if (const Json* rect = command.params.find("rect")) {
      const auto read = [rect](const char* name) { return static_cast<float>((*rect)[name].number()); };
      part = layout::Rect{read("x"), read("y"), read("width"), read("height")};
    }
    layout::scroll_into_view(*parts.front(), layout::ScrollAlignment::CenterIfNeeded,
                             layout::ScrollAlignment::CenterIfNeeded, part);
    return {};
  }

  Outcome focus(const Command& command) {
    web::Element* element = TRY(element_of(session_, command));
    if (!web::is_focusable(*element)) return fail("Element is not focusable");
    const js::RealmScope scope(element->document().global_scope().main_realm());
    web::focus(*element);
    return {};
  }

  Outcome set_file_input_files(const Command& command) {
    auto* input = js::downcast<web::HTMLInputElement>(TRY(node_of(session_, command)));
    if (!input || input->input_type() != web::InputType::File)
      return fail("Node is not a file input element");
    const js::RealmScope scope(input->document().global_scope().main_realm());
    input->set_files(TRY(given_files(command.params)));
    web::fire_event(*input, "input"_atom, web::EventFlags::Bubbles | web::EventFlags::Composed);
    web::fire_event(*input, "change"_atom, web::EventFlags::Bubbles);
    return {};
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_interaction(Session& session) {
  return std::make_unique<DomInteraction>(session);
}

}  // namespace skiff::devtools
