// Every frame's flat tree and its layout, as columns of numbers that point into one table of strings.
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/dom/node_writer.h"
#include "engine/devtools/dom/paint_layers.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/geometry/element_geometry.h"
#include "engine/web/geometry/scroll_api.h"
#include "engine/web/html/elements/html_image_element.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/input/editing.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

Json columns(std::initializer_list<std::string_view> names) {
  Json table;
  for (const std::string_view name : names) table.set(name, Json::array());
  return table;
}

Json to_json(const layout::Rect& rect) { return Json::Array{rect.x, rect.y, rect.width, rect.height}; }

bool answers_clicks(const web::Element& element) {
  for (const Atom type : {"click"_atom, "mousedown"_atom, "mouseup"_atom, "DOMActivate"_atom})
    if (element.has_listeners(type)) return true;
  if (element.is_html("a"_atom) || element.is_html("area"_atom)) return element.has_attribute("href"_atom);
  if (element.is_html("input"_atom)) return !web::is_disabled(element);
  if (element.is_html("button"_atom))
    return !web::is_disabled(element) && web::find_ancestor(element, "form"_atom) &&
           element.attribute_or_empty("type"_atom) != "button";
  return element.is_html("label"_atom) || element.is_html("summary"_atom) ||
         (web::is_editable(element) && !web::as_text_field(element));
}

class SnapshotWriter {
 public:
  SnapshotWriter(page::Page& page, const Json& params)
      : page_(page),
        properties_(params["computedStyles"].items()),
        with_rects_(params["includeDOMRects"].boolean()) {
    if (params["includePaintOrder"].boolean()) layers_.emplace(page.main_frame().document());
  }

  Json write() {
    Json documents = Json::array();
    documents_.push_back(&page_.main_frame().document());
    // NOLINTNEXTLINE(modernize-loop-convert): each document adds those of its frames
    for (size_t i = 0; i < documents_.size(); ++i) documents.push(write_document(*documents_[i]));
    return std::move(Json().set("documents", std::move(documents)).set("strings", std::move(strings_)));
  }

 private:
  int64_t intern(std::string_view text) {
    if (text.empty()) return -1;
    const auto [entry, is_new] = string_indexes_.try_emplace(std::string(text), std::ssize(strings_));
    if (is_new) strings_.emplace_back(text);
    return entry->second;
  }

  static void add(Json& table, std::string_view column, Json value) {
    table.find(column)->push(std::move(value));
  }
  static int64_t last_row(const Json& table, std::string_view column) {
    return std::ssize(table[column].items()) - 1;
  }

  // For what few nodes have.
  void add_rare(std::string_view column, Json value = {}) {
    add(*nodes_.find(column), "index", last_row(nodes_, "nodeType"));
    if (!value.is_null()) add(*nodes_.find(column), "value", std::move(value));
  }

  void start_tables() {
    nodes_ = columns({"parentIndex", "nodeType", "nodeName", "nodeValue", "backendNodeId", "attributes"});
    for (const std::string_view name : {"shadowRootType", "textValue", "inputValue", "contentDocumentIndex",
                                        "pseudoType", "pseudoIdentifier", "currentSourceURL", "originURL"})
      nodes_.set(name, columns({"index", "value"}));
    for (const std::string_view name : {"inputChecked", "optionSelected", "isClickable"})
      nodes_.set(name, columns({"index"}));
    layout_ = columns({"nodeIndex", "styles", "bounds", "text"}).set("stackingContexts", columns({"index"}));
    if (layers_) layout_.set("paintOrders", Json::array());
    if (with_rects_)
      for (const std::string_view name : {"offsetRects", "scrollRects", "clientRects"})
        layout_.set(name, Json::array());
    text_boxes_ = columns({"layoutIndex", "bounds", "start", "length"});
  }

  Json write_document(web::Document& document) {
    const page::Frame& frame = *page::Frame::of(document);
    const web::DocumentType* doctype = document.doctype();
    const layout::Size size = layout::content_size(document);
    scrolled_ = layout::scroll_offset(document);
    Json json{{"documentURL", intern(document.url().href())},
              {"title", intern(frame.title())},
              {"baseURL", intern(document.base_url().href())},
              {"contentLanguage", -1},
              {"encodingName", intern(document.encoding())},
              {"publicId", intern(doctype ? doctype->public_id() : "")},
              {"systemId", intern(doctype ? doctype->system_id() : "")},
              {"frameId", intern(frame.id())},
              {"scrollOffsetX", scrolled_.x},
              {"scrollOffsetY", scrolled_.y},
              {"contentWidth", size.width},
              {"contentHeight", size.height}};
    start_tables();
    for (std::vector<std::pair<web::Node*, int64_t>> pending{{&document, -1}}; !pending.empty();) {
      const auto [node, parent] = pending.back();
      pending.pop_back();
      write_node(*node, parent);
      const auto first = std::ssize(pending);
      for (web::Node* child = web::flat_first_child(*node); child; child = web::flat_next_sibling(*child))
        pending.emplace_back(child, last_row(nodes_, "nodeType"));
      std::reverse(pending.begin() + first, pending.end());
    }
    return std::move(json.set("nodes", std::move(nodes_))
                         .set("layout", std::move(layout_))
                         .set("textBoxes", std::move(text_boxes_)));
  }

  void write_node(web::Node& node, int64_t parent) {
    add(nodes_, "parentIndex", parent);
    add(nodes_, "nodeType", std::to_underlying(node.node_type()));
    add(nodes_, "nodeName", intern(web::node_name(node)));
    add(nodes_, "nodeValue",
        node.is_character_data() ? intern(static_cast<web::CharacterData&>(node).data()) : -1);
    add(nodes_, "backendNodeId", page_.node_ids().id_of(node));
    Json attributes = Json::array();
    if (node.is_element())
      for (const web::Attribute& attribute : node.as_element()->attribute_list())
        attributes.push(intern(attribute.name.to_string())).push(intern(attribute.value));
    add(nodes_, "attributes", std::move(attributes));
    if (const web::ShadowRoot* root = web::containing_shadow_root(node))
      add_rare("shadowRootType", intern(root->mode()));
    if (node.is_element()) write_element(*node.as_element());
    if (node.is_document() || !layout::client_rects(node).empty()) write_layout(node);
  }

  void write_element(web::Element& element) {
    const bool is_input = element.is_html("input"_atom);
    if (is_input || element.is_html("textarea"_atom))
      add_rare(is_input ? "inputValue" : "textValue", intern(web::control_value(element).value_or("")));
    if (element.has_state(web::ElementState::Checked)) add_rare(is_input ? "inputChecked" : "optionSelected");
    if (answers_clicks(element)) add_rare("isClickable");
    if (auto* image = js::downcast<web::HTMLImageElement>(&element))
      add_rare("currentSourceURL", intern(image->current_src()));
    if (web::Document* inner = content_document_of(element)) {
      add_rare("contentDocumentIndex", documents_.size());
      documents_.push_back(inner);
    }
  }

  Json styles_of(web::Node& node) {
    Json values = Json::array();
    web::Node* styled = node.is_text() ? web::flat_parent(node) : &node;
    if (!styled->is_element()) return values;
    web::CSSStyleDeclaration& style =
        *web::get_computed_style(*node.document().window(), *styled->as_element(), std::nullopt);
    for (const Json& name : properties_) values.push(intern(style.get_property_value(name.string())));
    return values;
  }

  void write_layout(web::Node& node) {
    web::Element* element = node.as_element();
    const layout::Size view = layout::viewport_size(node.document());
    add(layout_, "nodeIndex", last_row(nodes_, "nodeType"));
    add(layout_, "styles", styles_of(node));
    add(layout_, "bounds",
        to_json(node.is_document() ? layout::Rect{0, 0, view.width, view.height}
                                   : layout::bounding_client_rect(node).moved(scrolled_)));
    add(layout_, "text", node.is_text() ? intern(static_cast<web::CharacterData&>(node).data()) : -1);
    if (node.is_document() || (element && is_stacking_context(*element)))
      add(*layout_.find("stackingContexts"), "index", last_row(layout_, "nodeIndex"));
    if (layers_) add(layout_, "paintOrders", layers_->order_of(node));
    if (with_rects_) write_rects(element && element->is_html_element() ? element : nullptr);
    if (node.is_text()) write_text_boxes(static_cast<web::CharacterData&>(node));
  }

  void write_rects(web::Element* element) {
    using Numbers = Json::Array;
    add(layout_, "offsetRects",
        element ? Numbers{offset_left(*element), offset_top(*element), offset_width(*element),
                          offset_height(*element)}
                : Numbers());
    add(layout_, "scrollRects",
        element ? Numbers{scroll_left(*element), scroll_top(*element), scroll_width(*element),
                          scroll_height(*element)}
                : Numbers());
    add(layout_, "clientRects",
        element ? Numbers{client_left(*element), client_top(*element), client_width(*element),
                          client_height(*element)}
                : Numbers());
  }

  // Offsets are in the node's data, where white space has not collapsed.
  void write_text_boxes(web::CharacterData& text) {
    const std::u16string data = to_utf16(text.data());
    size_t at = 0;
    const auto skip_spaces = [&] {
      while (at < data.size() && is_ascii_whitespace(data[at])) ++at;
    };
    for (const layout::FragmentPtr& piece : layout::fragments_of(text)) {
      if (piece->text.empty()) continue;
      if (!is_ascii_whitespace(piece->text.front())) skip_spaces();
      const size_t start = at;
      for (const char16_t unit : to_utf16(piece->text)) {
        if (!is_ascii_whitespace(unit)) skip_spaces();
        at = std::min(at + 1, data.size());
      }
      add(text_boxes_, "layoutIndex", last_row(layout_, "nodeIndex"));
      add(text_boxes_, "bounds",
          to_json(layout::placement_of(*piece).to_viewport.map_bounds(piece->border_box()).moved(scrolled_)));
      add(text_boxes_, "start", start);
      add(text_boxes_, "length", at - start);
    }
  }

  page::Page& page_;
  const Json::Array& properties_;
  bool with_rects_;
  std::optional<PaintLayers> layers_;
  std::vector<web::Document*> documents_;
  Json::Array strings_;
  std::unordered_map<std::string, int64_t> string_indexes_;
  // Of the document that is being written.
  layout::Point scrolled_;
  Json nodes_;
  Json layout_;
  Json text_boxes_;
};

class DomSnapshotDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &DomSnapshotDomain::enable},
                     {"disable", &DomSnapshotDomain::disable},
                     {"captureSnapshot", &DomSnapshotDomain::capture}});
  }

 private:
  Outcome enable(const Command&) {
    is_enabled_ = true;
    return {};
  }

  Outcome disable(const Command&) {
    if (!std::exchange(is_enabled_, false)) return fail("DOM snapshot agent hasn't been enabled.");
    return {};
  }

  Outcome capture(const Command& command) {
    for (const Json& name : command.params["computedStyles"].items())
      if (!web::css::is_known_property(name.string()))
        return fail(CdpError::BadValue, "invalid CSS property");
    return SnapshotWriter(page(), command.params).write();
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_snapshot_domain(Session& session) {
  return std::make_unique<DomSnapshotDomain>(session);
}

}  // namespace skiff::devtools
