// The methods of the DOM domain that aim at an element or act on it.
#include "base/strings.h"
#include "engine/devtools/node_lookup.h"
#include "engine/page/page.h"
#include "engine/web/dom/document.h"
#include "engine/web/file/file_list.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/input/mouse.h"
#include "engine/web/layout/queries.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

Json to_json(const layout::Quad& quad, const layout::Matrix& to_top) {
  Json numbers;
  for (const layout::Point corner : quad) numbers.push(to_top.map(corner).x).push(to_top.map(corner).y);
  return numbers;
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
    web::Node& node = *TRY(node_of(session_, command));
    const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(node);
    if (fragments.empty()) return fail("Could not compute box model.");
    const layout::Fragment& first = *fragments.front();
    const layout::Matrix to_viewport =
        fragments.size() == 1 ? layout::placement_of(first).to_viewport : layout::Matrix();
    const layout::Rect border =
        fragments.size() == 1 ? first.border_box() : layout::bounding_client_rect(node);
    const layout::Matrix to_top = layout::frame_to_top_viewport(node.document());
    const auto quad = [&](const layout::Edges& inset) {
      return to_json(to_viewport.map(border.inset(inset)), to_top);
    };
    return Json{{"model",
                 {{"content", quad(first.border + first.padding)},
                  {"padding", quad(first.border)},
                  {"border", quad({})},
                  {"margin", quad(-first.margin)},
                  {"width", std::round(border.width)},
                  {"height", std::round(border.height)}}}};
  }

  Outcome get_content_quads(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    Json quads = Json::array();
    for (const layout::Quad& quad : layout::client_quads(node))
      quads.push(to_json(quad, layout::frame_to_top_viewport(node.document())));
    return Json{{"quads", quads}};
  }

  Outcome get_node_for_location(const Command& command) {
    web::Document& top = page().main_frame().document();
    const layout::Point in_page{static_cast<float>(TRY(command.integer("x"))),
                                static_cast<float>(TRY(command.integer("y")))};
    web::Element* found = web::element_at(top, in_page - layout::scroll_offset(top));
    if (!found) return fail("No node found at given location");
    const int32_t id = page().node_ids().id_of(*found);
    return Json{{"backendNodeId", id}, {"frameId", page::Frame::of(found->document())->id()}, {"nodeId", id}};
  }

  Outcome scroll_into_view(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    if (!node.is_connected()) return fail("Node is detached from document");
    if (layout::fragments_of(node).empty()) return fail("Node does not have a layout object");
    std::optional<layout::Rect> part;
    if (const Json* rect = command.params.find("rect")) {
      const auto read = [rect](const char* name) { return static_cast<float>((*rect)[name].number()); };
      part = layout::Rect{read("x"), read("y"), read("width"), read("height")};
    }
    layout::scroll_into_view(node, layout::ScrollAlignment::CenterIfNeeded,
                             layout::ScrollAlignment::CenterIfNeeded, part);
    return {};
  }

  Outcome focus(const Command& command) {
    web::Element* element = TRY(node_of(session_, command))->as_element();
    if (!element || !web::is_focusable(*element)) return fail("Element is not focusable");
    const js::RealmScope scope(element->document().global_scope().main_realm());
    web::focus(*element);
    return {};
  }

  // A tab can read no file, so the host adds their `contents` to the command.
  Outcome set_file_input_files(const Command& command) {
    auto* input = js::downcast<web::HTMLInputElement>(TRY(node_of(session_, command)));
    if (!input || input->input_type() != web::InputType::File)
      return fail("Node is not a file input element");
    const Json::Array& contents = command.params["contents"].items();
    if (contents.size() != command.params["files"].items().size()) return fail("The files could not be read");
    const js::RealmScope scope(input->document().global_scope().main_realm());
    auto* files = js::make<web::FileList>();
    for (const Json& file : contents)
      files->add(*js::make<web::File>(web::share_bytes(base64_decode(file["data"].string()).value_or("")),
                                      file["type"].string(), file["name"].string(),
                                      file["lastModified"].integer()));
    input->set_files(files);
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
