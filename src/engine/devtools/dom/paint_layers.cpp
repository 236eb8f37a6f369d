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
  const layout::Box* box = layout::box_of(element);
  return box && layout::is_stacking_context(*box);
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
