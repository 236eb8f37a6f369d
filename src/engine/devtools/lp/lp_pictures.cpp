#include "engine/devtools/lp/lp_pictures.h"

#include "engine/devtools/lp/lp_errors.h"
#include "engine/js/realm.h"
#include "engine/page/snapshot_filler.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/box_model.h"
#include "engine/web/paint/capture.h"
#include "observe/params.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

constexpr double image_patience_ms = 5000;
// US Letter, in points.
constexpr layout::Size paper{612, 792};

// Keeps elements out of the layout for as long as it lives.
class Hiding {
 public:
  Hiding() = default;
  Hiding(const Hiding&) = delete;
  Hiding& operator=(const Hiding&) = delete;
  ~Hiding() {
    for (const auto& [element, style] : hidden_)
      style ? element->set_attribute("style"_atom, *style) : element->remove_attribute("style"_atom);
  }

  void hide(web::Node& node) {
    web::Element* element = node.as_element();
    if (!element || std::ranges::any_of(hidden_, [&](const auto& entry) { return entry.first == element; }))
      return;
    const std::string* style = element->attribute("style"_atom);
    hidden_.emplace_back(element, style ? std::optional(*style) : std::nullopt);
    std::ignore = web::style(*element).set_property("display", "none", "important");
  }

  void hide_all_but(web::Node& kept) {
    for (web::Node* at = &kept; web::Node* parent = web::flat_parent(*at); at = parent)
      for (web::Node* other = web::flat_first_child(*parent); other; other = web::flat_next_sibling(*other))
        if (other != at) hide(*other);
  }

 private:
  std::vector<std::pair<js::Persistent<web::Element>, std::optional<std::string>>> hidden_;
};

Result<Json> stripped_ids(page::Page& page, const Json& params) {
  if (params["strip"].is_null()) return Json();
  const observe::Snapshot snapshot =
      page::take_snapshot(page, TRY(observe::snapshots_for("getStrippedNodes", params)).front());
  return TRY(observe::answer("getStrippedNodes", params, {&snapshot, 1})).take("backendNodeIds");
}

// In the document's coordinates.
Result<layout::Rect> area_of(web::Document& top, web::Node* target) {
  if (!target || target == &top)
    return layout::Rect{0, 0, layout::viewport_size(top).width, layout::content_size(top).height};
  const std::optional<layout::BoxModel> model = layout::box_model_of(*target);
  if (!model || layout::bounds_of(model->border).is_empty())
    return lp_failure("InvalidParam", "the node is hidden or has no size");
  return layout::bounds_of(model->border).moved(layout::scroll_offset(top));
}

Outcome draw(page::Page& page, const Json& params) {
  web::Document& top = page.main_frame().document();
  const js::RealmScope scope(page.main_frame().window().main_realm());
  const auto id = static_cast<int64_t>(TRY(as_lp(observe::target_id(params))));
  web::Node* target = page.node_ids().find(id);
  if (id != 0 && (!target || !target->is_connected()))
    return lp_failure("InvalidNodeId", concat("no node of the page has the id ", id));
  const Json stripped = TRY(as_lp(stripped_ids(page, params)));
  Hiding hiding;
  for (const Json& each : stripped.items()) hiding.hide(*page.node_ids().find(each.integer()));
  const bool is_pdf = params["format"].string() == "pdf";
  if (is_pdf && target) hiding.hide_all_but(*target);
  const Result<std::string> file =
      is_pdf ? web::paint::print_to_pdf(target ? target->document() : top,
                                        {paper, {0, 0, paper.width, paper.height}, /*has_backgrounds=*/true})
             : web::paint::take_picture(top, {.area = TRY(area_of(top, target))});
  if (!file) return lp_failure("InternalError", file.error().message);
  return std::move(Json{{"format", params["format"]}}.set("content", base64_encode(*file)));
}

}  // namespace

Outcome dump_picture(page::Page& page, const Json& params, const Responder& respond) {
  if (params["maxBytes"].number() != 0)
    return lp_failure("InvalidParams", "maxBytes is for html and markdown only");
  page.waits.add({.condition = [&page] { return web::paint::load_images(page.main_frame().document()); },
                  .on_end = [&page, params, respond](const Result<bool>&) { respond(draw(page, params)); },
                  .timeout_ms = image_patience_ms});
  return replies_later();
}

}  // namespace skiff::devtools
