#include "engine/devtools/dom/paint_layers.h"

#include "engine/devtools/dom/node_writer.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/paint_order.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

bool starts_layer(const web::Node& node) {
  if (!node.is_element()) return node.is_document();
  const layout::Box* box = layout::box_of(node);
  return is_stacking_context(*node.as_element()) || (box && box->position != layout::Position::Static);
}

const web::Node& layer_of(const web::Node& node) {
  const web::Node* at = &node;
  while (at && !starts_layer(*at)) at = web::flat_parent(*at);
  return at ? *at : node.document();
}

}  // namespace

bool is_stacking_context(const web::Element& element) {
  using layout::Position;
  const layout::Box* box = layout::box_of(element);
  if (!box) return false;
  const bool has_level =
      box->position != Position::Static && !(*box)[layout::Property::z_index].is("auto"_atom);
  return has_level || box->position == Position::Fixed || box->position == Position::Sticky ||
         box->has_transform || box->is_in_top_layer || box->style().number(layout::Property::opacity) < 1 ||
         element.parent_node() == &element.document();
}

void PaintLayers::number(web::Document& document) {
  if (!order_.try_emplace(&document, order_.size()).second) return;
  if (const web::Element* root = document.document_element()) order_.try_emplace(root, order_.size());
  for (const layout::PaintItem& item : layout::paint_order(document)) {
    const web::Element* element = item.fragment->element();
    if (!element) continue;
    order_of(*element);
    if (web::Document* inner = content_document_of(*element)) number(*inner);
  }
}

int PaintLayers::order_of(const web::Node& node) {
  return order_.try_emplace(&layer_of(node), order_.size()).first->second;
}

}  // namespace skiff::devtools
