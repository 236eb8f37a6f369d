#include "engine/web/layout/document_layout.h"

#include "engine/runtime/activity.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/rendering_step.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/boxes/box_builder.h"
#include "engine/web/layout/formatting/alignment.h"
#include "engine/web/layout/formatting/fragment_builder.h"
#include "engine/web/layout/formatting/layout_box.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/scrolling.h"
#include "engine/web/layout/text/web_fonts.h"

namespace skiff::web::layout {
namespace {

using Kind = Fragment::Kind;

struct GeometryListeners final : js::Cell {
  std::vector<void (*)(Document&)> functions;
  bool is_checking_size = false;
};

// Tells each fragment where it is, and each box which fragments are its own. Unchanged subtrees know already.
void note_places(const FragmentPtr& fragment, uint64_t pass) {
  Box& box = *fragment->box;
  const bool is_whole = fragment->kind != Kind::Inline && fragment->kind != Kind::Text;
  if (is_whole && !box.fragments.empty() && box.fragments.front() == fragment) return;
  if (std::exchange(box.placed_in_pass, pass) != pass) box.fragments.clear();
  box.fragments.push_back(fragment);
  if (box.scroll_offset != Point()) set_scroll_offset(*fragment, box.scroll_offset);
  for (const auto& [offset, child] : fragment->children) {
    child->parent = fragment.get();
    child->offset = offset;
    if (child->kind != Kind::Placeholder) note_places(child, pass);
  }
}

// The direction of the body, if there is one, is the viewport's.
bool is_rtl(const Document& document, const Box* root) {
  const Box* body = document.body() ? box_of(*document.body()) : nullptr;
  return body ? body->is_rtl : root && root->is_rtl;
}

FragmentPtr layout_viewport(Box& viewport, Box* root, Size size) {
  FragmentBuilder builder(Sizer(viewport, {}), Kind::Viewport);
  const ContainingBlock containing{size.width, size.height};
  if (root && root->is_out_of_flow()) {
    builder.add_placeholder(*root, {}, {});
  } else if (root) {
    const Sizer sizer(*root, containing);
    const float width = sizer.used_width(size.width, !root->shrinks_to_fit && !root->is_floating);
    const float free = size.width - width - sizer.margin.horizontal();
    const float left = offset_by_auto_margins(sizer, Property::margin_left, Property::margin_right, free)
                           .value_or(viewport.is_rtl ? free : 0);
    builder.add(layout_box(*root, {width, containing}), {left + sizer.margin.left, sizer.margin.top},
                containing);
  }
  return builder.finish(size);
}

bool is_marked(const Document& document) {
  return document.is_dirty(Dirty::Layout) || document.is_dirty(Dirty::Boxes) ||
         document.is_dirty(Dirty::DescendantLayout);
}

void check_size_in_next_frame(Document& document) {
  if (!document.window() || std::exchange(document.supplement<GeometryListeners>().is_checking_size, true))
    return;
  RenderingStep::of(*document.window())
      .request(RenderingStep::Phase::Events, [held = js::Persistent<Document>(&document)] {
        update_layout(*held);
        held->supplement<GeometryListeners>().is_checking_size = false;
      });
}

void lay_out(Document& document, DocumentLayout& state, Size size) {
  static uint64_t last_pass = 0;
  const runtime::ActivitySpan laying_out(runtime::Activity::Layout);
  if (!state.viewport_box) {
    state.viewport_box = js::make<Box>(nullptr, nullptr, Box::Source::Anonymous);
    state.viewport_box->own_style = std::make_shared<ComputedStyle>(ComputedStyle::initial());
    state.viewport_box->is_scroll_container = true;
    state.viewport_box->viewport_of = &document;
  }
  Box& viewport = *state.viewport_box;
  Box* root = update_boxes(document);
  viewport.element = document.document_element();
  viewport.children.assign(root ? 1 : 0, root);
  viewport.is_rtl = is_rtl(document, root);
  if (state.viewport && state.viewport->size != size)
    RenderingStep::of(*document.window())
        .request(RenderingStep::Phase::Events,
                 [held = js::Persistent<Window>(document.window())] { fire_event(*held, "resize"_atom); });
  state.viewport = layout_viewport(viewport, root, size);
  note_places(state.viewport, ++last_pass);
  if (document.window()->has_listeners("resize"_atom)) watch_frame_size(document);
}

}  // namespace

Size viewport_size(Document& document) {
  const Navigable* frame = navigable_of(document);
  if (!frame) return {};
  if (frame->container()) {
    const std::span<const FragmentPtr> fragments = fragments_of(*frame->container());
    const Rect content = fragments.empty() ? Rect() : fragments.front()->content_box();
    css::set_frame_viewport(document, {std::round(content.width), std::round(content.height)});
  }
  const css::ViewportSize size = css::viewport_of(document);
  return {size.width, size.height};
}

const Fragment* update_layout(Document& document) {
  if (!document.window() || !navigable_of(document)) return nullptr;
  const Size size = viewport_size(document);
  css::update_style(document);
  update_web_fonts(document);
  DocumentLayout& state = document.supplement<DocumentLayout>();
  // An image that is at hand may report its size during the first round.
  for (int round = 0; round < 2 && (!state.viewport || is_marked(document)); ++round)
    lay_out(document, state, size);
  if (Element* anchor = state.pending_anchor.Release()) scroll_to_anchor(*anchor, state.anchor_alignment);
  return state.viewport.get();
}

void on_geometry_change(Document& document, void (*listener)(Document&)) {
  std::vector<void (*)(Document&)>& functions = document.supplement<GeometryListeners>().functions;
  if (!std::ranges::contains(functions, listener)) functions.push_back(listener);
  for (const Navigable* frame = navigable_of(document); frame; frame = frame->parent())
    css::on_style_invalidated(frame->document(), report_geometry_change);
}

void watch_frame_size(Document& document) {
  const Navigable* frame = navigable_of(document);
  if (frame && frame->container()) on_geometry_change(document, check_size_in_next_frame);
}

void report_geometry_change(Document& document) {
  if (const auto* listeners = document.find_supplement<GeometryListeners>())
    for (const auto listener : listeners->functions) listener(document);
  if (const Navigable* frame = navigable_of(document))
    for (const Navigable* child : frame->children()) report_geometry_change(child->document());
}

}  // namespace skiff::web::layout
