#include "engine/web/geometry/element_geometry.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/range.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"
#include "idl/check_visibility_options.h"

namespace skiff::web {
namespace {

using css::Property;
using layout::Fragment;
using layout::Point;
using layout::Rect;

int32_t to_pixels(float length) { return std::lround(std::clamp(length, -1e9F, 1e9F)); }

const Fragment* first_fragment(Element& element) {
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(element);
  return fragments.empty() ? nullptr : fragments.front().get();
}

// Empty for an inline box.
Rect client_area(Element& element) {
  const Fragment* fragment = first_fragment(element);
  if (!fragment || fragment->kind == Fragment::Kind::Inline || fragment->box->is_split_inline) return {};
  return fragment->box->kind == layout::BoxKind::Table ? fragment->border_box() : fragment->padding_box();
}

layout::Size client_size(Element& element) {
  Document& document = element.document();
  if (&element == (document.in_quirks_mode() ? document.body() : document.document_element()))
    return layout::viewport_size(document);
  return client_area(element).size();
}

// In the document, without transforms or scrolling.
Point position_of(const Fragment& fragment) {
  Point position;
  for (const Fragment* at = &fragment; at->parent; at = at->parent)
    position = position + at->offset + sticky_offset(*at);
  return position;
}

layout::Size offset_size(Element& element) {
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(element);
  if (fragments.size() == 1) return fragments.front()->size;
  std::vector<Rect> rects;
  for (const layout::FragmentPtr& fragment : fragments)
    rects.push_back(fragment->border_box().moved(position_of(*fragment)));
  return layout::bounds_of(rects).size();
}

Point offset_position(Element& element) {
  const Fragment* fragment = first_fragment(element);
  if (!fragment || &element == element.document().body()) return {};
  Element* parent = offset_parent(element);
  const Fragment* origin = parent ? first_fragment(*parent) : nullptr;
  if (!origin || (parent == element.document().body() && origin->box->position == layout::Position::Static))
    return position_of(*fragment);
  return position_of(*fragment) - position_of(*origin) - origin->padding_box().origin();
}

// Whether `node`'s tree is `viewer`'s, or one around it.
bool is_in_view_of(const Node& node, const Node& viewer) {
  if (!node.is_in_shadow_tree()) return true;
  for (const Node* tree = &viewer.root(); tree->is_shadow_root(); tree = &tree->parent_or_host()->root())
    if (tree == &node.root()) return true;
  return false;
}

void append(std::vector<Rect>& rects, const std::vector<Rect>& more) {
  rects.insert(rects.end(), more.begin(), more.end());
}

Node* node_at(const BoundaryPoint& point) {
  Node* child = point.node->first_child();
  for (uint32_t i = 0; child && i < point.offset; ++i) child = child->next_sibling();
  return child ? child : next_skipping_children(*point.node);
}

// https://drafts.csswg.org/cssom-view/#dom-range-getclientrects
std::vector<Rect> rects_of(const Range& range) {
  Node& first = range.start_container();
  Node& last = range.end_container();
  std::vector<Rect> rects;
  const Node* selected = nullptr;
  const Node* end = node_at(range.end());
  for (Node* node = first.is_character_data() ? &first : node_at(range.start()); node && node != end;
       node = next_in_tree(*node)) {
    if (node->is_text()) {
      append(rects, layout::text_rects(*node, node == &first ? range.start_offset() : 0,
                                       node == &last ? range.end_offset() : UINT32_MAX));
    } else if (node->is_element() && !node->contains(&last) && !(selected && selected->contains(node))) {
      append(rects, layout::client_rects(*node));
      selected = node;
    }
  }
  return rects;
}

}  // namespace

DOMRectList* get_client_rects(Element& element) { return DOMRectList::of(layout::client_rects(element)); }
DOMRect* get_bounding_client_rect(Element& element) {
  return js::make<DOMRect>(layout::bounding_client_rect(element));
}
DOMRectList* get_client_rects(const Range& range) { return DOMRectList::of(rects_of(range)); }
DOMRect* get_bounding_client_rect(const Range& range) {
  return js::make<DOMRect>(layout::bounds_of(rects_of(range)));
}

bool is_being_rendered(const Element& element) {
  if (!element.is_connected()) return false;
  css::update_style(element.document());
  const css::ElementRendering* rendering = css::rendering_of(element);
  return rendering && rendering->style->display() != "none"_atom;
}

bool check_visibility(Element& element, const CheckVisibilityOptions& options) {
  if (!is_being_rendered(element)) return false;
  const css::ComputedStyle& own = *css::rendering_of(element)->style;
  if (own.display() == "contents"_atom) return false;
  if ((options.check_visibility_css || options.visibility_property) &&
      !own[Property::visibility].is("visible"_atom))
    return false;
  for (const Node* node = &element; node && node->is_element(); node = flat_parent(*node)) {
    const css::ComputedStyle& style = *css::rendering_of(*node->as_element())->style;
    if ((options.check_opacity || options.opacity_property) && style.number(Property::opacity) == 0)
      return false;
    if (node != &element && style[Property::content_visibility].is("hidden"_atom)) return false;
  }
  return true;
}

int32_t client_top(Element& element) { return to_pixels(client_area(element).y); }
int32_t client_left(Element& element) { return to_pixels(client_area(element).x); }
int32_t client_width(Element& element) { return to_pixels(client_size(element).width); }
int32_t client_height(Element& element) { return to_pixels(client_size(element).height); }

// https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent
Element* offset_parent(Element& element) {
  const Element* body = element.document().body();
  const Fragment* fragment = first_fragment(element);
  if (!fragment || &element == body) return nullptr;
  const layout::Position position = fragment->box->position;
  for (Node* node = flat_parent(element); node && node->is_element(); node = flat_parent(*node)) {
    const layout::Box* box = layout::box_of(*node);
    if (!box || !is_in_view_of(*node, element)) continue;
    if (box->contains_fixed) return node->as_element();
    if (position == layout::Position::Fixed) continue;
    const bool is_table_part =
        node->is_html("td"_atom) || node->is_html("th"_atom) || node->is_html("table"_atom);
    if (node == body || box->position != layout::Position::Static ||
        (is_table_part && position == layout::Position::Static))
      return node->as_element();
  }
  return nullptr;
}

int32_t offset_top(Element& element) { return to_pixels(offset_position(element).y); }
int32_t offset_left(Element& element) { return to_pixels(offset_position(element).x); }
int32_t offset_width(Element& element) { return to_pixels(offset_size(element).width); }
int32_t offset_height(Element& element) { return to_pixels(offset_size(element).height); }

std::vector<Element*> elements_from_point(Node& scope, double x, double y) {
  std::vector<Element*> elements;
  for (Element* element : layout::hit_test_all(scope.document(), x, y)) {
    while (!is_in_view_of(*element, scope)) element = element->root().parent_or_host()->as_element();
    if (!std::ranges::contains(elements, element)) elements.push_back(element);
  }
  return elements;
}

Element* element_from_point(Node& scope, double x, double y) {
  const std::vector<Element*> elements = elements_from_point(scope, x, y);
  return elements.empty() ? nullptr : elements.front();
}

}  // namespace skiff::web
