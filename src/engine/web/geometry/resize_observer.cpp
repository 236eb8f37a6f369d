#include "engine/web/geometry/resize_observer.h"

#include "engine/web/dom/flat_tree.h"
#include "engine/web/geometry/observer_list.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/layout/queries.h"
#include "idl/resize_observer_options.h"

namespace skiff::web {
namespace {

using Measure = ResizeObserver::Measure;
using Observers = ObserverList<ResizeObserver, RenderingStep::Phase::ResizeObservers>;

// The content box is placed from the padding's edge. An inline box measures nothing.
layout::Rect measure(Element& element, Measure box) {
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(element);
  if (fragments.empty() || fragments.front()->kind == layout::Fragment::Kind::Inline) return {};
  const layout::Fragment& fragment = *fragments.front();
  if (box == Measure::BorderBox) return fragment.border_box();
  const layout::Size size = fragment.content_box().size();
  if (box == Measure::DevicePixels) return {0, 0, std::round(size.width), std::round(size.height)};
  return {fragment.padding.left, fragment.padding.top, size.width, size.height};
}

int depth_of(const Node& node) {
  int depth = 0;
  for (const Node* at = &node; at; at = flat_parent(*at)) ++depth;
  return depth;
}

}  // namespace

ResizeObserverEntry::ResizeObserverEntry(Element& target) : target_(&target) {
  const auto size = [&target](Measure box) {
    return js::make<ResizeObserverSize>(measure(target, box).size());
  };
  content_rect_ = js::make<DOMRectReadOnly>(measure(target, Measure::ContentBox));
  // On the stack until all are made: the collector does not look inside an object that is being constructed.
  const std::array sizes{size(Measure::BorderBox), size(Measure::ContentBox), size(Measure::DevicePixels)};
  border_box_ = {sizes[0]};
  content_box_ = {sizes[1]};
  device_pixels_ = {sizes[2]};
}

void ResizeObserverEntry::Trace(js::Visitor* visitor) const {
  js::trace(visitor, target_, content_rect_, border_box_, content_box_, device_pixels_);
  Wrappable::Trace(visitor);
}

void ResizeObserver::observe(Element& target, const ResizeObserverOptions& options) {
  const Measure box = options.box == "content-box"
                          ? Measure::ContentBox
                          : (options.box == "border-box" ? Measure::BorderBox : Measure::DevicePixels);
  if (std::ranges::any_of(
          targets_, [&](const Target& known) { return known.element == &target && known.measure == box; }))
    return;
  unobserve(target);
  targets_.push_back({&target, box});
  Document* home = target.document().window() ? &target.document()
                                              : target.document().global_scope().associated_document();
  if (home) Observers::add(*home, *this);
}

void ResizeObserver::unobserve(Element& target) {
  std::erase_if(targets_, [&target](const Target& known) { return known.element == &target; });
}

void ResizeObserver::disconnect() {
  targets_.clear();
  entries_.clear();
}

std::optional<int> ResizeObserver::gather(int depth) {
  std::optional<int> shallowest;
  for (Target& target : targets_) {
    Element* element = target.element;
    if (!element) continue;
    const layout::Size size = measure(*element, target.measure).size();
    if (size == target.reported || depth_of(*element) <= depth) continue;
    target.reported = size;
    entries_.emplace_back(js::make<ResizeObserverEntry>(*element));
    shallowest = std::min(depth_of(*element), shallowest.value_or(INT32_MAX));
  }
  std::erase_if(targets_, [](const Target& target) { return !target.element; });
  return shallowest;
}

void ResizeObserver::deliver() {
  if (entries_.empty()) return;
  const js::RootedVector<ResizeObserverEntry> entries(std::exchange(entries_, {}));
  callback_->call_and_report(this, static_cast<const std::vector<ResizeObserverEntry*>&>(entries), this);
}

// Each round goes deeper, so it ends. What a callback changes higher up is reported in the next frame.
void ResizeObserver::update_all(std::span<ResizeObserver* const> observers, Document&) {
  for (int depth = 0; depth < INT32_MAX;) {
    int shallowest = INT32_MAX;
    for (ResizeObserver* observer : observers)
      shallowest = std::min(shallowest, observer->gather(depth).value_or(INT32_MAX));
    for (ResizeObserver* observer : observers) observer->deliver();
    depth = shallowest;
  }
}

void ResizeObserver::Trace(js::Visitor* visitor) const {
  js::trace(visitor, callback_, targets_, entries_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
