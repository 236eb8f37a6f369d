#pragma once

#include <variant>

#include "engine/web/dom/element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#global-attributes
using Hidden = std::variant<bool, double, std::string>;
Hidden hidden(const Element& element);
void set_hidden(Element& element, const std::optional<Hidden>& value);
bool translate(const Element& element);
void set_translate(Element& element, bool value);
bool draggable(const Element& element);
void set_draggable(Element& element, bool value);
bool spellcheck(const Element& element);
void set_spellcheck(Element& element, bool value);
std::string_view content_editable(const Element& element);
Result<void> set_content_editable(Element& element, std::string_view value);
bool is_content_editable(const Element& element);
std::string_view nonce(const Element& element);
void set_nonce(Element& element, std::string value);

// A click that no pointer made. https://html.spec.whatwg.org/#fire-a-synthetic-pointer-event
void simulate_click(Element& element, bool trusted);
inline void click(Element& element) { simulate_click(element, false); }

// A task on the element's global, which keeps the element alive.
void queue_element_task(Element& element, std::function<void()> steps);

}  // namespace skiff::web
