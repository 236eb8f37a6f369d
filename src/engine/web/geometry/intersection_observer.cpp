#include "engine/web/geometry/intersection_observer.h"

#include "base/strings.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/css/values/math.h"
#include "engine/web/geometry/observer_list.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigable.h"
#include "engine/web/layout/queries.h"
#include "idl/intersection_observer_init.h"

namespace skiff::web {
namespace {

using layout::Fragment;
using layout::Rect;
using Margin = IntersectionObserver::Margin;
using Observers = ObserverList<IntersectionObserver, RenderingStep::Phase::IntersectionObservers>;

Result<Margin> parse_margin(std::string_view text, std::string_view name) {
  std::vector<IntersectionObserver::MarginSide> sides;
  const css::TokenList list(text);
  for (css::TokenStream tokens = list.stream().trimmed(); !tokens.at_end(); tokens.skip_whitespace()) {
    const std::optional<css::Value> side = css::parse_numeric(tokens.next(), css::Dimension::Length, true);
    if (!side || !(side->is(css::Unit::Px) || side->is(css::Unit::Percent)) || sides.size() == 4)
      return fail(DomError::Syntax, concat(name, " must be one to four lengths in px or percent"));
    sides.emplace_back(std::clamp(side->number, -1e6, 1e6), side->is(css::Unit::Percent));
  }
  sides.resize(std::max<size_t>(sides.size(), 1));
  while (sides.size() < 4) sides.push_back(sides[sides.size() == 3 ? 1 : 0]);
  return Margin{sides[0], sides[1], sides[2], sides[3]};
}

std::string serialize(const Margin& margin) {
  std::vector<std::string> sides;
  for (const auto& [size, is_percent] : margin)
    sides.push_back(css::serialize_number(size) + (is_percent ? "%" : "px"));
  return join(sides, " ");
}

Rect expand(const Rect& rect, const Margin& margin) {
  const auto side = [&margin](size_t i, float basis) {
    return -margin[i].size * (margin[i].is_percent ? basis / 100 : 1);
  };
  return rect.inset({side(0, rect.height), side(1, rect.width), side(2, rect.height), side(3, rect.width)});
}

const Fragment* fragment_of(Node& node) {
  if (node.is_document()) return layout::update_layout(node.document());
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(node);
  return fragments.empty() ? nullptr : fragments.front().get();
}

// From a fragment's coordinates to the viewport of `document`, which is its own or one below it.
class ToViewport {
 public:
  Rect operator()(const Fragment& fragment, const Rect& rect) const {
    return (from_outer_ * placement_of(fragment).to_viewport).map_bounds(rect);
  }
  void leave_frame(const Fragment& frame) {
    const layout::Matrix to_outer = placement_of(frame).to_viewport.translated(frame.content_box().origin());
    from_outer_ = from_outer_ * to_outer.inverse().value_or(layout::Matrix());
  }

 private:
  layout::Matrix from_outer_;
};

}  // namespace

IntersectionObserverEntry::IntersectionObserverEntry(Element& target, const Intersection& intersection)
    : target_(&target),
      time_(target.document().global_scope().now()),
      ratio_(intersection.ratio),
      intersects_(intersection.intersects) {
  if (intersection.root_bounds) root_bounds_ = js::make<DOMRect>(*intersection.root_bounds);
  bounds_ = js::make<DOMRectReadOnly>(intersection.target);
  visible_ = js::make<DOMRectReadOnly>(intersection.visible);
}

void IntersectionObserverEntry::Trace(js::Visitor* visitor) const {
  js::trace(visitor, target_, root_bounds_, bounds_, visible_);
  Wrappable::Trace(visitor);
}

Result<IntersectionObserver*> IntersectionObserver::create(js::Callback* callback,
                                                           const IntersectionObserverInit& options) {
  auto* observer = js::make<IntersectionObserver>();
  observer->callback_ = callback;
  if (options.root) observer->root_ = std::visit([](auto* root) -> Node* { return root; }, *options.root);
  observer->root_margin_ = TRY(parse_margin(options.root_margin, "rootMargin"));
  observer->scroll_margin_ = TRY(parse_margin(options.scroll_margin, "scrollMargin"));
  std::vector<double>& thresholds = observer->thresholds_;
  std::visit([&thresholds](const auto& given) { thresholds = {given}; }, options.threshold);
  if (thresholds.empty()) thresholds = {0};
  std::ranges::sort(thresholds);
  if (thresholds.front() < 0 || thresholds.back() > 1)
    return fail(JsError::Range, "thresholds must be between 0 and 1");
  return observer;
}

std::string IntersectionObserver::root_margin() const { return serialize(root_margin_); }
std::string IntersectionObserver::scroll_margin() const { return serialize(scroll_margin_); }

void IntersectionObserver::observe(Element& target) {
  if (std::ranges::contains(targets_, &target, [](const Target& known) { return known.element.Get(); }))
    return;
  targets_.push_back({&target});
  // A target that is not in a window's document yet will most likely go into the observer's.
  Document* home = target.document().window() ? &target.document()
                                              : target.document().global_scope().associated_document();
  if (home) Observers::add(*home, *this);
}

void IntersectionObserver::unobserve(Element& target) {
  std::erase_if(targets_, [&target](const Target& known) { return known.element == &target; });
}

void IntersectionObserver::disconnect() {
  targets_.clear();
  entries_.clear();
}

js::Local IntersectionObserver::take_records() {
  const js::Local records = js::to_js(entries_);
  entries_.clear();
  return records;
}

// https://w3c.github.io/IntersectionObserver/#calculate-intersection-rect-algo
Intersection IntersectionObserver::intersect(Element& target) const {
  const Fragment* fragment = fragment_of(target);
  if (!fragment) return {.root_bounds = Rect()};
  Navigable* frame = navigable_of(target.document());
  Node& root_node = root_ ? *root_ : frame->top().document();
  const Fragment* root = fragment_of(root_node);
  if (!root || root == fragment || (root_ && &root_->document() != &target.document()))
    return {.root_bounds = Rect()};
  const bool is_same_origin = root_node.document().origin().is_same_origin(target.document().origin());

  Intersection result{.target = layout::bounding_client_rect(target), .intersects = true};
  result.visible = result.target;
  ToViewport to_viewport;
  const auto clip = [&](const Fragment& by, const Rect& rect) {
    const Rect edge = to_viewport(by, rect);
    result.intersects &= result.visible.touches(edge);
    result.visible = result.visible.intersection(edge);
  };
  for (const Fragment* above = fragment->parent; above != root;) {
    if (above->parent) {
      if (above->is_scroll_container)
        clip(*above, expand(above->padding_box(), scroll_margin_));
      else if (above->clips_x || above->clips_y)
        clip(*above, overflow_clip_of(*above));
      above = above->parent;
      continue;
    }
    clip(*above, expand(above->border_box(), scroll_margin_));
    above = root_ || !frame->container() ? nullptr : fragment_of(*frame->container());
    if (!above) return {.root_bounds = Rect()};
    to_viewport.leave_frame(*above);
    frame = frame->parent();
  }
  Rect bounds = root->clips_x || root->clips_y ? root->padding_box() : root->border_box();
  if (is_same_origin) {
    bounds = expand(bounds, root_margin_);
    result.root_bounds = placement_of(*root).to_viewport.map_bounds(bounds);
  }
  clip(*root, root->is_scroll_container && is_same_origin ? expand(bounds, scroll_margin_) : bounds);

  const auto area = [](const Rect& rect) { return static_cast<double>(rect.width) * rect.height; };
  if (!result.intersects)
    result.visible = {};
  else if (area(result.target) - area(result.visible) <= area(result.target) * 1e-5)
    result.ratio = 1;
  else
    result.ratio = area(result.visible) / area(result.target);
  return result;
}

void IntersectionObserver::gather() {
  for (Target& target : targets_) {
    Element* element = target.element;
    if (!element) continue;
    Intersection intersection = intersect(*element);
    const int level = intersection.intersects
                          ? std::ranges::upper_bound(thresholds_, intersection.ratio) - thresholds_.begin()
                          : 0;
    // Chromium's reading, on which pages rely: below the first threshold is not intersecting.
    intersection.intersects = level > 0;
    if (std::exchange(target.level, level) != level)
      entries_.emplace_back(js::make<IntersectionObserverEntry>(*element, intersection));
  }
  std::erase_if(targets_, [](const Target& target) { return !target.element; });
}

void IntersectionObserver::deliver() {
  if (entries_.empty()) return;
  const js::RootedVector<IntersectionObserverEntry> entries(std::exchange(entries_, {}));
  callback_->call_and_report(this, static_cast<const std::vector<IntersectionObserverEntry*>&>(entries),
                             this);
}

void IntersectionObserver::update_all(std::span<IntersectionObserver* const> observers, Document& document) {
  for (IntersectionObserver* observer : observers) {
    observer->gather();
    if (!observer->entries_.empty())
      document.global_scope().queue_task(
          [held = js::Persistent<IntersectionObserver>(observer)] { held->deliver(); });
  }
}

void IntersectionObserver::Trace(js::Visitor* visitor) const {
  js::trace(visitor, callback_, root_, targets_, entries_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
