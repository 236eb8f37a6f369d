#pragma once

#include <string>

#include "engine/web/dom/element.h"

// The state of form controls as selectors and readers ask for it. Each function takes any element.
// https://html.spec.whatwg.org/#pseudo-classes
namespace skiff::web {

// Whether :enabled or :disabled applies at all.
bool can_be_disabled(const Element& element);
bool is_disabled(const Element& element);
bool is_default_choice(const Element& element);
bool is_indeterminate(const Element& element);
bool is_read_write(const Element& element);
bool is_placeholder_shown(const Element& element);
// Empty where neither of the two pseudo-classes applies.
std::optional<bool> is_required(const Element& element);
std::optional<bool> is_valid(const Element& element);
std::optional<bool> is_in_range(const Element& element);
// The current value of an input, textarea, select, option, button or output.
std::optional<std::string> control_value(const Element& element);

// The parser's form element pointer; call it before inserting the element.
void parser_associate_form(Element& element, Element& form);

}  // namespace skiff::web
