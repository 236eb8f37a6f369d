#include "engine/web/layout/queries.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/text.h"
#include "engine/web/html/navigable.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/svg_shapes.h"

namespace skiff::web::layout {
namespace {

// The byte of a box's text that a UTF-16 offset in its node's data has become.
size_t shown_offset(std::string_view data, std::string_view shown, uint32_t offset) {
  size_t at = 0;
  for (size_t read = 0, units = 0; units < offset && read < data.size() && at < shown.size();) {
    const char32_t c = next_code_point(data, read);
    units += c > 0xFFFF ? 2 : 1;
    if (!is_ascii_whitespace(c) || is_ascii_whitespace(shown[at])) next_code_point(shown, at);
  }
  return at;
}

std::optional<Rect> shape_rect(Node& node) {
  Element* root = svg_root_of(node);
  const std::span<const FragmentPtr> fragments = root ? fragments_of(*root) : std::span<const FragmentPtr>();
  return fragments.empty() ? std::nullopt : svg_client_rect(*node.as_element(), *fragments.front());
}

}  // namespace

std::span<const FragmentPtr> fragments_of(Node& node) {
  if (!node.is_connected()) return {};
  const Fragment* viewport = update_layout(node.document());
  const Box* box = viewport ? box_of(node) : nullptr;
  if (!box || box->fragments.empty()) return {};
  // A box keeps its fragments after it has left the tree, but they no longer lead up to the viewport.
  const Fragment* top = box->fragments.front().get();
  while (top->parent) top = top->parent;
  return top == viewport ? box->fragments : std::span<const FragmentPtr>();
}

std::vector<Quad> client_quads(Node& node) {
  if (const std::optional<Rect> rect = shape_rect(node)) return {Matrix().map(*rect)};
  std::vector<Quad> quads;
  for (const FragmentPtr& fragment : fragments_of(node))
    quads.push_back(placement_of(*fragment).to_viewport.map(fragment->border_box()));
  return quads;
}

std::vector<Rect> client_rects(Node& node) {
  if (const std::optional<Rect> rect = shape_rect(node)) return {*rect};
  std::vector<Rect> rects;
  for (const FragmentPtr& fragment : fragments_of(node))
    rects.push_back(placement_of(*fragment).to_viewport.map_bounds(fragment->border_box()));
  return rects;
}

Rect bounding_client_rect(Node& node) { return bounds_of(client_rects(node)); }

std::vector<Rect> text_rects(Node& text, uint32_t start, uint32_t end) {
  const std::span<const FragmentPtr> fragments = fragments_of(text);
  if (fragments.empty() || !text.is_text()) return {};
  const std::string_view data = static_cast<const Text&>(text).data();
  const size_t first = shown_offset(data, fragments.front()->box->text, start);
  const size_t last = shown_offset(data, fragments.front()->box->text, end);
  std::vector<Rect> rects;
  for (const FragmentPtr& fragment : fragments) {
    const std::string_view shown = fragment->text;
    const size_t from = std::max<size_t>(first, fragment->text_start);
    const size_t to = std::min(last, fragment->text_start + shown.size());
    if (from > to || (from == to && first != last)) continue;
    const auto position = [&](size_t byte) {
      const std::string_view before = shown.substr(0, byte - fragment->text_start);
      const float width =
          before.size() == shown.size()
              ? fragment->size.width
              : fragment->font().width_of(before) + fragment->space_stretch * std::ranges::count(before, ' ');
      return fragment->is_rtl ? fragment->size.width - width : width;
    };
    const auto [left, right] = std::minmax({position(from), position(to)});
    rects.push_back(
        placement_of(*fragment).to_viewport.map_bounds(Rect::between(left, 0, right, fragment->size.height)));
  }
  return rects;
}

Matrix frame_to_top_viewport(Document& document) {
  Matrix matrix;
  for (const Navigable* frame = navigable_of(document); frame && frame->container();
       frame = frame->parent()) {
    const std::span<const FragmentPtr> fragments = fragments_of(*frame->container());
    if (fragments.empty()) break;
    matrix =
        placement_of(*fragments.front()).to_viewport.translated(fragments.front()->content_box().origin()) *
        matrix;
  }
  return matrix;
}

}  // namespace skiff::web::layout
