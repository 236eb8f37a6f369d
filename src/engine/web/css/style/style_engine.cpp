#include "engine/web/css/style/style_engine.h"

#include "engine/runtime/activity.h"
#include "engine/web/css/cssom/media_query_list.h"
#include "engine/web/css/style/animations.h"
#include "engine/web/css/style/cascade.h"
#include "engine/web/css/style/invalidation.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/device.h"
#include "engine/web/html/navigable.h"

namespace skiff::web::css {
namespace {

// The parser's own limit, and a little. What script nests deeper is not rendered.
constexpr int max_depth = 600;
const ViewportSize default_frame_size{300, 150};

struct FrameViewport final : js::Cell {
  std::optional<ViewportSize> size;
};

bool needs_visit(const Node& node) {
  return node.is_dirty(Dirty::Style) || node.is_dirty(Dirty::SubtreeStyle) ||
         node.is_dirty(Dirty::DescendantStyle) || node.is_dirty(Dirty::ChildrenStyle);
}

void clear_marks(Node& node) {
  for (const Dirty mark : {Dirty::Style, Dirty::SubtreeStyle, Dirty::DescendantStyle, Dirty::ChildrenStyle})
    node.clear_dirty(mark);
}

StyleContext context_below(const ComputedStyle& style, const StyleContext& own) {
  return {style, style.display() == "contents"_atom ? own.container_display : style.display(),
          own.root_font_size.value_or(style.font_size())};
}

Effect difference(const StylePtr& before, const StylePtr& after) {
  if (before == after) return Effect::None;
  return before && after ? after->difference_from(*before) : Effect::Boxes;
}

// One walk down the flat tree, to wherever there are marks.
class StyleUpdate {
 public:
  explicit StyleUpdate(Document& document)
      : invalidator_(Invalidator::of(document)), matcher_(document), cascade_(document, matcher_) {}

  void run(Document& document) {
    const Scope scope = document.is_dirty(Dirty::SubtreeStyle) ? Scope::Subtree : Scope::Marked;
    clear_marks(document);
    if (Element* root = document.document_element()) visit(*root, {ComputedStyle::initial()}, scope, 0);
    invalidator_.did_update(may_animate_);
  }

 private:
  // What must be restyled besides what is marked.
  enum class Scope : uint8_t { Marked, Self, Subtree };

  void visit(Element& element, const StyleContext& context, Scope scope, int depth) {
    if (element.is_dirty(Dirty::ChildrenStyle)) invalidator_.mark_shifted_children(element);
    if (element.is_dirty(Dirty::SubtreeStyle) || !rendering_of(element)) scope = Scope::Subtree;
    const bool restyles = scope != Scope::Marked || element.is_dirty(Dirty::Style);
    clear_marks(element);
    const Change change = restyles ? restyle(element, context) : Change{};
    const StylePtr style = rendering_of(element)->style;
    if (style->display() == "none"_atom || depth == max_depth || !flat_first_child(element)) return;

    if (change.reaches_subtree) scope = Scope::Subtree;
    const StyleContext below = context_below(*style, context);
    matcher_.enter(element);
    for (Node* node = flat_first_child(element); node; node = flat_next_sibling(*node)) {
      Element* child = node->as_element();
      if (!child) continue;
      const ElementRendering* known = rendering_of(*child);
      const bool inherits_change =
          change.reaches_children || (change.is_any && known && known->style->inherits_explicitly);
      if (scope == Scope::Subtree || inherits_change || !known || needs_visit(*child))
        visit(*child, below,
              scope == Scope::Subtree ? scope : (inherits_change ? Scope::Self : Scope::Marked), depth + 1);
    }
    matcher_.leave(element);
  }

  struct Change {
    bool is_any = false;
    bool reaches_children = false;
    bool reaches_subtree = false;
  };

  Change restyle(Element& element, const StyleContext& context) {
    if (!rendering_of(element)) element.set_render_data(js::make<ElementRendering>());
    ElementRendering& rendering = *rendering_of(element);
    const std::span<const Match> matches = matcher_.match(element);
    const StylePtr old = rendering.style;
    const StylePtr fresh = cascade_.resolve(element, matches, PseudoElement::None, context);
    // The cascade remembers styles by their parent's address, which must not be reused meanwhile.
    if (old) retired_.push_back(old);

    const Effect effect = difference(old, fresh);
    const bool inherits_alike = old && fresh->inherits_like(*old);
    if (effect != Effect::None || !inherits_alike) rendering.style = fresh;
    const Effect generated =
        std::max(restyle_pseudo(element, matches, PseudoElement::Before, context, rendering.before),
                 restyle_pseudo(element, matches, PseudoElement::After, context, rendering.after));
    mark_layout(element, effect, generated);
    if (effect == Effect::None) return {.reaches_children = !inherits_alike};

    may_animate_ =
        may_animate_ || !(*fresh)[Property::animation_name].is("none"_atom) ||
        (*fresh)[Property::transition_duration] != ComputedStyle::initial()[Property::transition_duration];
    start_animations(element, old.get(), *fresh, matcher_);
    if (fresh->display() == "none"_atom) {
      for (Node* child = flat_first_child(element); child; child = flat_next_sibling(*child))
        clear_rendering(*child);
    }
    // `rem`, and the display of what is inside `display: contents`, reach further than inheritance does.
    const bool reaches_subtree = old && (old->display() != fresh->display() ||
                                         (!context.root_font_size && old->font_size() != fresh->font_size()));
    return {true, !inherits_alike, reaches_subtree};
  }

  Effect restyle_pseudo(Element& element, std::span<const Match> matches, PseudoElement pseudo,
                        const StyleContext& context, StylePtr& slot) {
    // Resets give every element a ::before rule, which seldom has content.
    const auto gives_content = [pseudo](const Match& match) {
      return match.pseudo == pseudo && std::ranges::contains(match.block->declarations(), Property::content,
                                                             &PropertyDeclaration::property);
    };
    StylePtr fresh;
    if (std::ranges::any_of(matches, gives_content))
      fresh =
          cascade_.resolve(element, matches, pseudo, context_below(*rendering_of(element)->style, context));
    if (fresh && (fresh->keyword(Property::content) == "none"_atom ||
                  fresh->keyword(Property::content) == "normal"_atom || fresh->display() == "none"_atom))
      fresh = nullptr;
    const Effect effect = difference(slot, fresh);
    if (effect != Effect::None) slot = fresh;
    return effect;
  }

  static void mark_layout(Element& element, Effect own, Effect generated) {
    if (own >= Effect::Layout) mark_for_layout(element);
    if (own == Effect::Boxes || generated >= Effect::Layout) mark_for_layout(element, Dirty::Boxes);
    if (own == Effect::Boxes) mark_for_layout(*flat_parent(element), Dirty::Boxes);
  }

  Invalidator& invalidator_;
  RuleMatcher matcher_;
  Cascade cascade_;
  std::vector<StylePtr> retired_;
  bool may_animate_ = false;
};

// For what an update does not keep: pseudo-elements, and elements under `display: none`.
StylePtr compute_now(const std::vector<Element*>& path_from_root, PseudoElement pseudo) {
  Document& document = path_from_root.front()->document();
  RuleMatcher matcher(document);
  Cascade cascade(document, matcher);
  std::vector<StylePtr> styles;
  std::vector<StyleContext> contexts{{ComputedStyle::initial()}};
  for (Element* element : path_from_root) {
    const ElementRendering* rendering = rendering_of(*element);
    styles.push_back(
        rendering ? rendering->style
                  : cascade.resolve(*element, matcher.match(*element), PseudoElement::None, contexts.back()));
    contexts.push_back(context_below(*styles.back(), contexts.back()));
    matcher.enter(*element);
  }
  Element& element = *path_from_root.back();
  return pseudo == PseudoElement::None
             ? styles.back()
             : cascade.resolve(element, matcher.match(element), pseudo, contexts.back());
}

}  // namespace

void update_style(Document& document) {
  if (!document.window()) return;
  Invalidator& invalidator = Invalidator::of(document);
  if (const ViewportSize viewport = viewport_of(document);
      std::exchange(invalidator.styled_viewport, viewport) != viewport) {
    invalidator.mark(document, Dirty::SubtreeStyle);
    mark_for_layout(document);
  }
  if (!needs_visit(document)) return invalidator.did_update(false);
  const runtime::ActivitySpan styling(runtime::Activity::Style);
  StyleUpdate(document).run(document);
}

StylePtr computed_style_of(Element& element, PseudoElement pseudo) {
  if (!element.is_connected() || !element.document().window()) return nullptr;
  update_style(element.document());
  if (pseudo == PseudoElement::None && rendering_of(element)) return rendering_of(element)->style;
  std::vector<Element*> path;
  Node* at = &element;
  for (; at && at->is_element() && path.size() <= max_depth; at = flat_parent(*at))
    path.push_back(at->as_element());
  if (!at || !at->is_document()) return nullptr;
  std::ranges::reverse(path);
  return compute_now(path, pseudo);
}

void mark_for_layout(Node& node, Dirty reason) {
  node.mark_dirty(reason);
  for (Node* above = flat_parent(node); above; above = flat_parent(*above))
    above->mark_dirty(Dirty::DescendantLayout);
  if (node.document().mutation_listener()) Invalidator::of(node.document()).tell_listeners();
}

void relayout(Element& element) {
  mark_for_layout(element);
  Invalidator::of(element.document()).mark(element, Dirty::Style);
}

ViewportSize viewport_of(Document& document) {
  const Navigable* frame = navigable_of(document);
  const DevicePtr device = emulated_device_of(document);
  if (!frame || !frame->container()) {
    const double scale = page_scale(document);
    return {static_cast<float>(std::round(or_default(device).width / scale)),
            static_cast<float>(std::round(or_default(device).height / scale)), device};
  }
  if (const std::optional<ViewportSize>& size = document.supplement<FrameViewport>().size)
    return {size->width, size->height, device};
  const StylePtr style = computed_style_of(*frame->container());
  if (!style) return {default_frame_size.width, default_frame_size.height, device};
  const ViewportSize outer = viewport_of(frame->container()->document());
  return {(*style)[Property::width].to_px(outer.width).value_or(default_frame_size.width),
          (*style)[Property::height].to_px(outer.height).value_or(default_frame_size.height), device};
}

void set_frame_viewport(Document& document, ViewportSize size) {
  if (std::exchange(document.supplement<FrameViewport>().size, size) != size) report_media_changes(document);
}

void on_style_invalidated(Document& document, void (*listener)(Document&)) {
  Invalidator::of(document).add_listener(listener);
}

}  // namespace skiff::web::css
