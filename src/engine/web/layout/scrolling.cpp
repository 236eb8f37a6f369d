// Every scroll is instant. https://drafts.csswg.org/cssom-view/#scrolling

#include "engine/web/layout/scrolling.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/rendering_step.h"
#include "engine/web/layout/boxes/box_traits.h"
#include "engine/web/layout/document_layout.h"
#include "engine/web/layout/formatting/sizer.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/svg_shapes.h"

namespace skiff::web::layout {
namespace {

using Kind = Fragment::Kind;

struct PendingScrollEvents final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, targets); }

  std::vector<js::Member<Node>> targets;
};

void fire_scroll_events(Document& document) {
  const js::RootedVector<Node> targets(std::exchange(document.supplement<PendingScrollEvents>().targets, {}));
  for (const Atom type : {"scroll"_atom, "scrollend"_atom})
    for (Node* target : targets)
      fire_event(*target, type, target->is_document() ? EventFlags::Bubbles : EventFlags::None);
}

void queue_scroll_event(Node& target) {
  Document& document = target.document();
  std::vector<js::Member<Node>>& targets = document.supplement<PendingScrollEvents>().targets;
  if (targets.empty())
    RenderingStep::of(*document.window())
        .request(RenderingStep::Phase::Events,
                 [held = js::Persistent<Document>(&document)] { fire_scroll_events(*held); });
  if (!std::ranges::contains(targets, &target)) targets.emplace_back(&target);
  report_geometry_change(document);
}

const Fragment* fragment_of_scroller(Node& scroller) {
  if (scroller.is_document()) return update_layout(scroller.document());
  const std::span<const FragmentPtr> fragments = fragments_of(scroller);
  return fragments.empty() ? nullptr : fragments.front().get();
}

// So that asking about what has never scrolled costs no layout.
bool is_surely_at_origin(const Node& scroller) {
  const auto* state = scroller.document().find_supplement<DocumentLayout>();
  if (!state) return true;
  const Box* box = scroller.is_document() ? state->viewport_box.Get() : box_of(scroller);
  return !state->pending_anchor && (!box || box->scroll_offset == Point());
}

// The element whose `overflow` and `scroll-padding` count.
const ComputedStyle& scroller_style(const Fragment& scroller, bool for_overflow) {
  if (scroller.kind != Kind::Viewport) return scroller.style();
  const Document& document = scroller.box->viewport_of->document();
  const Element* source = for_overflow ? viewport_overflow_source(document) : document.document_element();
  return source && css::rendering_of(*source) ? *css::rendering_of(*source)->style : scroller.style();
}

// The parent, or for a viewport its frame's element.
const Fragment* enclosing(const Fragment& fragment) {
  if (fragment.parent) return fragment.parent;
  Element* container = navigable_of(fragment.box->viewport_of->document())->container();
  return container ? fragment_of_scroller(*container) : nullptr;
}

// https://drafts.csswg.org/cssom-view/#determine-the-scroll-into-view-position
float distance_to(ScrollAlignment alignment, float start, float end, float view_start, float view_end) {
  const float to_start = start - view_start;
  const float to_end = end - view_end;
  if (alignment == ScrollAlignment::Start) return to_start;
  if (alignment == ScrollAlignment::End) return to_end;
  const bool is_inside_or_covers = (to_start >= 0 && to_end <= 0) || (to_start <= 0 && to_end >= 0);
  if (alignment != ScrollAlignment::Center && is_inside_or_covers) return 0;
  if (alignment != ScrollAlignment::Nearest) return (to_start + to_end) / 2;
  return std::abs(to_start) < std::abs(to_end) ? to_start : to_end;
}

Edges edges_from(const ComputedStyle& style, Property top, Size basis) {
  const auto side = [&](int index, float length) {
    return resolve(style[static_cast<Property>(std::to_underlying(top) + index)], length).value_or(0);
  };
  return {side(0, basis.height), side(1, basis.width), side(2, basis.height), side(3, basis.width)};
}

// From a fragment's coordinates to its parent's.
Rect to_parent(const Fragment& fragment, Rect rect) {
  if (fragment.transform) rect = fragment.transform->map_bounds(rect);
  const Point scrolled = scrolls_with_parent(fragment) ? fragment.parent->scroll_offset() : Point();
  return rect.moved(fragment.offset + sticky_offset(fragment) - scrolled);
}

// Returns where the target is afterwards, as far as it shows.
Rect reveal(const Fragment& scroller, Rect target, ScrollAlignment block, ScrollAlignment inline_axis) {
  const Rect port = scroller.padding_box();
  const Rect view =
      port.inset(edges_from(scroller_style(scroller, false), Property::scroll_padding_top, port.size()));
  if (scroller.is_rtl && inline_axis == ScrollAlignment::Start)
    inline_axis = ScrollAlignment::End;
  else if (scroller.is_rtl && inline_axis == ScrollAlignment::End)
    inline_axis = ScrollAlignment::Start;
  const Point before = scroller.scroll_offset();
  set_scroll_offset(scroller,
                    before + Point{distance_to(inline_axis, target.x, target.right(), view.x, view.right()),
                                   distance_to(block, target.y, target.bottom(), view.y, view.bottom())});
  target = target.moved(before - scroller.scroll_offset());
  return target.intersection(port).is_empty() ? target : target.intersection(port);
}

}  // namespace

Rect scroll_range(const Fragment& fragment) {
  const Rect port = fragment.padding_box();
  const Box& box = *fragment.box;
  const Atom direction = box.kind == BoxKind::Flex ? box.style().keyword(Property::flex_direction) : Atom();
  const bool goes_left = fragment.is_rtl != (direction == "row-reverse"_atom);
  const bool goes_up = direction == "column-reverse"_atom;
  const Rect& all = fragment.overflow;
  return Rect::between(goes_left ? std::round(all.x - port.x) : 0, goes_up ? std::round(all.y - port.y) : 0,
                       goes_left ? 0 : std::round(all.right() - port.right()),
                       goes_up ? 0 : std::round(all.bottom() - port.bottom()));
}

Size scrollable_size(const Fragment& fragment) {
  const Rect range = scroll_range(fragment);
  return {fragment.padding_box().width + range.width, fragment.padding_box().height + range.height};
}

bool set_scroll_offset(const Fragment& fragment, Point offset) {
  const Rect range = fragment.is_scroll_container ? scroll_range(fragment) : Rect();
  const auto settle = [](float value, float least, float most) {
    return std::clamp(std::isnan(value) ? 0 : std::round(value), least, most) + 0.F;
  };
  offset = {settle(offset.x, range.x, range.right()), settle(offset.y, range.y, range.bottom())};
  Box& box = *fragment.box;
  if (std::exchange(box.scroll_offset, offset) == offset) return false;
  if (Node* target = box.node ? box.node : box.viewport_of) queue_scroll_event(*target);
  return true;
}

Size content_size(Document& document) {
  const Fragment* viewport = update_layout(document);
  return viewport ? scrollable_size(*viewport) : Size();
}

Point scroll_offset(Node& scroller) {
  const Fragment* fragment = is_surely_at_origin(scroller) ? nullptr : fragment_of_scroller(scroller);
  return fragment ? fragment->scroll_offset() : Point();
}

bool scroll_to(Node& scroller, Point offset) {
  if (offset == Point() && is_surely_at_origin(scroller)) return false;
  const Fragment* fragment = fragment_of_scroller(scroller);
  return fragment && set_scroll_offset(*fragment, offset);
}

bool scroll_by_user(Node& target, Point delta) {
  const Fragment* fragment = nullptr;
  for (Node* node = &target; node && !fragment; node = flat_parent(*node))
    fragment = fragment_of_scroller(*node);
  for (; fragment; fragment = enclosing(*fragment)) {
    if (!fragment->is_scroll_container) continue;
    const ComputedStyle& style = scroller_style(*fragment, true);
    const auto allowed = [&style](Property overflow, float distance) {
      return style[overflow].is("hidden"_atom) || style[overflow].is("clip"_atom) ? 0 : distance;
    };
    const Point step{allowed(Property::overflow_x, delta.x), allowed(Property::overflow_y, delta.y)};
    if (set_scroll_offset(*fragment, fragment->scroll_offset() + step)) return true;
  }
  return false;
}

void scroll_into_view(Node& node, ScrollAlignment block, ScrollAlignment inline_axis,
                      std::optional<Rect> part) {
  Element* svg = svg_root_of(node);
  const Fragment* fragment = node.is_document() ? nullptr : fragment_of_scroller(svg ? *svg : node);
  if (!fragment) return;
  Rect target = fragment->border_box();
  if (const std::optional<Matrix> to_local = placement_of(*fragment).to_viewport.inverse();
      to_local && (svg || fragments_of(node).size() > 1))
    target = to_local->map_bounds(bounding_client_rect(node));
  if (part)
    target = part->moved(target.origin());
  else if (node.is_element())
    target = target.inset(-edges_from(fragment->style(), Property::scroll_margin_top, {}));

  for (const Fragment* outer = enclosing(*fragment); outer; outer = enclosing(*fragment)) {
    target = fragment->parent ? to_parent(*fragment, target) : target.moved(outer->content_box().origin());
    if (fragment->parent && outer->is_scroll_container && scrolls_with_parent(*fragment))
      target = reveal(*outer, target, block, inline_axis);
    fragment = outer;
  }
}

void scroll_to_anchor(Element& target, ScrollAlignment block) {
  DocumentLayout& state = target.document().supplement<DocumentLayout>();
  if (state.viewport) return scroll_into_view(target, block, ScrollAlignment::Nearest);
  state.pending_anchor = &target;
  state.anchor_alignment = block;
}

}  // namespace skiff::web::layout
