#include "engine/web/layout/box_model.h"

#include "engine/web/dom/document.h"

namespace skiff::web::layout {

std::optional<BoxModel> box_model_of(Node& node) {
  Matrix to_top = frame_to_top_viewport(node.document());
  const std::span<const FragmentPtr> fragments = fragments_of(node);
  const Fragment* first = fragments.empty() ? nullptr : fragments.front().get();
  Rect border;
  if (node.is_document() && node.document().window()) {
    const Size size = viewport_size(node.document());
    border = {0, 0, size.width, size.height};
  } else if (fragments.size() == 1) {
    to_top = to_top * placement_of(*first).to_viewport;
    border = first->border_box();
  } else if (const std::vector<Rect> rects = client_rects(node); !rects.empty()) {
    border = bounds_of(rects);
  } else {
    return std::nullopt;
  }
  const auto quad = [&](const Edges& inset) { return to_top.map(border.inset(inset)); };
  if (!first) return BoxModel{quad({}), quad({}), quad({}), quad({}), border.size()};
  return BoxModel{quad(first->border + first->padding), quad(first->border), quad({}), quad(-first->margin),
                  border.size()};
}

}  // namespace skiff::web::layout
