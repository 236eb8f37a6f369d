#include "engine/web/layout/text_position.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/text.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/text/segmentation.h"

namespace skiff::web::layout {
namespace {

bool is_field(const Node& node) { return node.is_html("input"_atom) || node.is_html("textarea"_atom); }

float distance_outside(float at, float start, float end) { return std::max({0.F, start - at, at - end}); }

class NearestText {
 public:
  NearestText(const Element& within, Point point, LineRange lines)
      : is_in_field_(is_field(within)), point_(point), lines_(lines) {}

  void search(const Fragment& fragment, const Placement& placement) {
    if (fragment.kind == Fragment::Kind::Text && (fragment.node() || is_in_field_))
      consider(fragment, placement.to_viewport);
    for (const auto& [offset, child] : fragment.children)
      search(*child, placement_of_child(*child, placement));
  }

  const Fragment* found = nullptr;
  // The point, in its coordinates.
  Point local;

 private:
  void consider(const Fragment& text, const Matrix& to_viewport) {
    const Rect rect = to_viewport.map_bounds(text.border_box());
    const std::pair distance(distance_outside(point_.y, rect.y, rect.bottom()),
                             distance_outside(point_.x, rect.x, rect.right()));
    if (rect.center().y < lines_.top || rect.center().y > lines_.bottom || (found && distance >= least_))
      return;
    found = &text;
    least_ = distance;
    local = to_viewport.inverse().value_or(Matrix()).map(point_);
  }

  bool is_in_field_;
  Point point_;
  LineRange lines_;
  std::pair<float, float> least_;
};

// How many bytes of the fragment's text come before the edge that is nearest to `x`.
size_t bytes_before(const Fragment& text, float x) {
  if (text.is_rtl) x = text.size.width - x;
  const Font font = text.font();
  const std::string_view shown = text.text;
  float pen = 0;
  float word_start = 0;
  size_t at = 0;
  for (size_t word = 0; at < shown.size();) {
    const size_t next = end_of_character(shown, at);
    const bool is_space = shown[at] == ' ';
    const float end =
        word_start + font.width_of(shown.substr(word, next - word)) + (is_space ? text.space_stretch : 0);
    if (x < (pen + end) / 2) break;
    pen = end;
    at = next;
    if (is_space) std::tie(word, word_start) = std::pair(at, pen);
  }
  return at;
}

// Undoes the collapsing of white space.
uint32_t offset_in_data(std::string_view data, std::string_view shown_before) {
  size_t read = 0;
  for (size_t at = 0; at < shown_before.size() && read < data.size();)
    if (!is_ascii_whitespace(next_code_point(data, read)) || is_ascii_whitespace(shown_before[at]))
      next_code_point(shown_before, at);
  return utf16_length(data.substr(0, read));
}

}  // namespace

std::optional<BoundaryPoint> text_position_at(Element& within, Point point, LineRange lines) {
  NearestText nearest(within, point, lines);
  for (const FragmentPtr& fragment : fragments_of(within)) nearest.search(*fragment, placement_of(*fragment));
  if (!nearest.found) return std::nullopt;
  const Fragment& text = *nearest.found;
  const std::string_view before =
      std::string_view(text.box->text).substr(0, text.text_start + bytes_before(text, nearest.local.x));
  Node* node = text.node();
  if (!node) return BoundaryPoint{&within, static_cast<uint32_t>(utf16_length(before))};
  if (!node->is_text()) return BoundaryPoint{node->parent_node(), node->index()};
  return BoundaryPoint{node, offset_in_data(static_cast<Text*>(node)->data(), before)};
}

std::optional<Rect> caret_rect(const BoundaryPoint& position) {
  Node& node = *position.node;
  Node* after = node.is_text() ? nullptr : child_at(node, position.offset);
  const std::vector<Rect> rects =
      node.is_text() ? text_rects(node, position.offset, position.offset)
                     : client_rects(after ? *after : (node.last_child() ? *node.last_child() : node));
  if (rects.empty()) return std::nullopt;
  const bool is_at_end = !node.is_text() && !after && node.last_child();
  const Rect& rect = is_at_end ? rects.back() : rects.front();
  return Rect{is_at_end ? rect.right() : rect.x, rect.y, 0, rect.height};
}

}  // namespace skiff::web::layout
