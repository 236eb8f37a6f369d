#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

struct FocusOptions;

// https://html.spec.whatwg.org/#focus
bool is_focusable(const Element& element);
// The first descendant that asks for autofocus, or else the first that can take the focus.
Element* find_focus_delegate(const Node& container);
// Moves the focus to a focusable element, or to the viewport for null, and fires the events.
void move_focus(Document& document, Element* element);
// Without events, as when the focused element is removed.
void drop_focus(Document& document);

// https://html.spec.whatwg.org/#the-autofocus-attribute
void request_autofocus(Element& element);

void focus(Element& element);
// As script does: it also scrolls to the element.
void focus(Element& element, const FocusOptions& options);
void blur(Element& element);
int32_t tab_index(const Element& element);
// For a document or a shadow root.
Element* active_element(Node& root);
bool has_focus(const Document& document);

}  // namespace skiff::web
