#pragma once

#include <variant>

#include "engine/js/promise.h"
#include "engine/web/dom/element.h"

// https://drafts.csswg.org/cssom-view/#dom-element-scroll
namespace skiff::web {

class Window;
struct ScrollIntoViewOptions;
struct ScrollToOptions;

Element* scrolling_element(Document& document);

double scroll_top(Element& element);
double scroll_left(Element& element);
void set_scroll_top(Element& element, double top);
void set_scroll_left(Element& element, double left);
int32_t scroll_width(Element& element);
int32_t scroll_height(Element& element);
js::Promise* scroll_into_view(Element& element, const std::variant<bool, ScrollIntoViewOptions>& argument);
void scroll_into_view_if_needed(Element& element, bool centers);

double scroll_x(Window& window);
double scroll_y(Window& window);
inline double page_x_offset(Window& window) { return scroll_x(window); }
inline double page_y_offset(Window& window) { return scroll_y(window); }

// The target is an element or a window.
js::Promise* scroll_to(EventTarget& target, const ScrollToOptions& options);
js::Promise* scroll_to(EventTarget& target, double x, double y);
js::Promise* scroll_by(EventTarget& target, const ScrollToOptions& options);
js::Promise* scroll_by(EventTarget& target, double x, double y);
inline js::Promise* scroll(EventTarget& target, const ScrollToOptions& options) {
  return scroll_to(target, options);
}
inline js::Promise* scroll(EventTarget& target, double x, double y) { return scroll_to(target, x, y); }

}  // namespace skiff::web
