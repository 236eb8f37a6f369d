#include "engine/web/html/navigable.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/window.h"

namespace skiff::web {

Navigable::Navigable(Navigable* parent, Element* container) : parent_(parent), container_(container) {}

Navigable& Navigable::top() { return parent_ ? parent_->top() : *this; }

Document& Navigable::document() const { return window_->document(); }

Navigable* Navigable::find_target(std::string_view target) {
  if (target.empty() || equals_ignoring_case(target, "_self")) return this;
  if (equals_ignoring_case(target, "_parent")) return parent_ ? parent_.Get() : this;
  if (equals_ignoring_case(target, "_top")) return &top();
  if (equals_ignoring_case(target, "_blank")) return nullptr;
  if (Navigable* below = find_named(target)) return below;
  if (Navigable* nearby = top().find_named(target)) return nearby;
  for (Navigable* window : related_windows())
    if (Navigable* found = window->is_closing ? nullptr : window->find_named(target)) return found;
  return nullptr;
}

Navigable* Navigable::find_named(std::string_view wanted) {
  if (name == wanted) return this;
  for (Navigable* child : children_)
    if (Navigable* found = child->find_named(wanted)) return found;
  return nullptr;
}

void Navigable::Trace(js::Visitor* visitor) const {
  js::trace(visitor, parent_, container_, window_, children_, opener);
}

Navigable* navigable_of(const Document& document) {
  return document.window() ? document.window()->navigable() : nullptr;
}

}  // namespace skiff::web
