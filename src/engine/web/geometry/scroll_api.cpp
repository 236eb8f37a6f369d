#include "engine/web/geometry/scroll_api.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/scrolling.h"
#include "idl/scroll_into_view_options.h"
#include "idl/scroll_to_options.h"

namespace skiff::web {
namespace {

using layout::ScrollAlignment;

// The scrolling element and the window stand for the viewport.
Node& scroller_of(EventTarget& target) {
  Node* node = target.as_node();
  if (!node) return static_cast<Window&>(target).document();
  return node == scrolling_element(node->document()) ? node->document() : *node;
}

float finite(double distance) {
  return std::isfinite(distance) ? std::clamp<double>(distance, -layout::max_length, layout::max_length) : 0;
}

void move(EventTarget& target, std::optional<double> left, std::optional<double> top) {
  Node& scroller = scroller_of(target);
  const layout::Point current = layout::scroll_offset(scroller);
  layout::scroll_to(scroller, {finite(left.value_or(current.x)), finite(top.value_or(current.y))});
}

// Every scroll is instant.
js::Promise* finished() {
  auto* promise = js::make<js::Promise>();
  promise->resolve();
  return promise;
}

layout::Size scroll_size(Element& element) {
  if (scroller_of(element).is_document()) return layout::content_size(element.document());
  const std::span<const layout::FragmentPtr> fragments = layout::fragments_of(element);
  if (fragments.empty() || fragments.front()->kind == layout::Fragment::Kind::Inline) return {};
  return layout::scrollable_size(*fragments.front());
}

ScrollAlignment alignment_named(std::string_view name) {
  if (name == "start") return ScrollAlignment::Start;
  if (name == "center") return ScrollAlignment::Center;
  return name == "end" ? ScrollAlignment::End : ScrollAlignment::Nearest;
}

}  // namespace

Element* scrolling_element(Document& document) {
  return document.in_quirks_mode() ? document.body() : document.document_element();
}

double scroll_top(Element& element) { return layout::scroll_offset(scroller_of(element)).y; }
double scroll_left(Element& element) { return layout::scroll_offset(scroller_of(element)).x; }
void set_scroll_top(Element& element, double top) { move(element, std::nullopt, top); }
void set_scroll_left(Element& element, double left) { move(element, left, std::nullopt); }
int32_t scroll_width(Element& element) {
  return std::lround(std::min(scroll_size(element).width, layout::max_length));
}
int32_t scroll_height(Element& element) {
  return std::lround(std::min(scroll_size(element).height, layout::max_length));
}

js::Promise* scroll_into_view(Element& element, const std::variant<bool, ScrollIntoViewOptions>& argument) {
  if (const auto* options = std::get_if<ScrollIntoViewOptions>(&argument))
    layout::scroll_into_view(element, alignment_named(options->block), alignment_named(options->inline_));
  else
    layout::scroll_into_view(element,
                             std::get<bool>(argument) ? ScrollAlignment::Start : ScrollAlignment::End,
                             ScrollAlignment::Nearest);
  return finished();
}

void scroll_into_view_if_needed(Element& element, bool centers) {
  const ScrollAlignment alignment = centers ? ScrollAlignment::CenterIfNeeded : ScrollAlignment::Nearest;
  layout::scroll_into_view(element, alignment, alignment);
}

double scroll_x(Window& window) { return layout::scroll_offset(window.document()).x; }
double scroll_y(Window& window) { return layout::scroll_offset(window.document()).y; }

js::Promise* scroll_to(EventTarget& target, const ScrollToOptions& options) {
  move(target, options.left, options.top);
  return finished();
}
js::Promise* scroll_to(EventTarget& target, double x, double y) {
  move(target, x, y);
  return finished();
}

js::Promise* scroll_by(EventTarget& target, const ScrollToOptions& options) {
  return scroll_by(target, options.left.value_or(0), options.top.value_or(0));
}

js::Promise* scroll_by(EventTarget& target, double x, double y) {
  const layout::Point current = layout::scroll_offset(scroller_of(target));
  return scroll_to(target, current.x + finite(x), current.y + finite(y));
}

}  // namespace skiff::web
