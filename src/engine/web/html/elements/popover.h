#pragma once

#include <variant>

#include "engine/web/dom/element.h"

namespace skiff::web {

struct ShowPopoverOptions;
struct TogglePopoverOptions;

// https://html.spec.whatwg.org/#the-popover-attribute
std::optional<std::string_view> popover(const Element& element);
void set_popover(Element& element, std::optional<std::string> value);
Result<void> show_popover(Element& element, const ShowPopoverOptions& options);
Result<void> hide_popover(Element& element);
Result<bool> toggle_popover(Element& element, const std::variant<TogglePopoverOptions, bool>& options);

std::string_view popover_target_action(const Element& button);
void set_popover_target_action(Element& button, std::string value);
// What a click on a button does to the element that its popovertarget names.
void activate_popover_target(const Element& button);

}  // namespace skiff::web
