#include "engine/web/html/elements/popover.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/element_reflection.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/elements/toggle_event.h"
#include "engine/web/layout/top_layer.h"
#include "idl/toggle_popover_options.h"

namespace skiff::web {

namespace {

bool is_showing(const Element& element) { return element.has_state(ElementState::PopoverOpen); }

Result<void> require_popover(const Element& element) {
  if (!popover(element)) return fail(DomError::NotSupported, "the element has no popover attribute");
  return {};
}

void hide(Element& element) {
  if (is_showing(element)) fire_before_toggle(element, false);
  if (!is_showing(element)) return;
  element.set_state(ElementState::PopoverOpen, false);
  queue_toggle_event(element, false);
  if (element.has_state(ElementState::FocusWithin)) move_focus(element.document(), nullptr);
}

// Popovers around the one that opens, or around the button that opens it, stay.
void hide_unrelated(const Element& opening, const Node* source) {
  js::RootedVector<Element> unrelated;
  for (Node& node : subtree_with_shadows(opening.document())) {
    Element* other = node.as_element();
    if (!other || !is_showing(*other) || popover(*other) == "manual") continue;
    if (popover(opening) == "hint" && popover(*other) == "auto") continue;
    if (!contains_including_shadows(*other, opening) &&
        !(source && contains_including_shadows(*other, *source)))
      unrelated.push_back(other);
  }
  for (Element* other : unrelated) hide(*other);
}

Result<void> show(Element& element, const Node* source) {
  TRY(require_popover(element));
  if (is_showing(element)) return {};
  if (!element.is_connected() || element.has_state(ElementState::Modal))
    return fail(DomError::InvalidState, "a popover must be connected, and not a modal dialog");
  if (!fire_before_toggle(element, true)) return {};
  if (popover(element) != "manual") hide_unrelated(element, source);
  if (!element.is_connected() || !popover(element)) return {};
  element.set_state(ElementState::PopoverOpen, true);
  layout::move_to_front_of_top_layer(element);
  queue_toggle_event(element, true);
  if (Element* delegate = find_focus_delegate(element); delegate && delegate->has_attribute("autofocus"_atom))
    focus(*delegate);
  return {};
}

}  // namespace

std::optional<std::string_view> popover(const Element& element) {
  if (!element.is_html_element() || !element.has_attribute("popover"_atom)) return std::nullopt;
  const std::string_view state =
      reflect::get_keyword(element, "popover"_atom, {"", "auto", "hint"}, "", "manual");
  return state.empty() ? "auto" : state;
}

void set_popover(Element& element, std::optional<std::string> value) {
  reflect::set_nullable_string(element, "popover"_atom, std::move(value));
}

Result<void> show_popover(Element& element, const ShowPopoverOptions& options) {
  return show(element, options.source);
}

Result<void> hide_popover(Element& element) {
  TRY(require_popover(element));
  hide(element);
  return {};
}

Result<bool> toggle_popover(Element& element, const std::variant<TogglePopoverOptions, bool>& options) {
  const auto* full = std::get_if<TogglePopoverOptions>(&options);
  const bool wanted = full ? full->force.value_or(!is_showing(element)) : std::get<bool>(options);
  TRY(wanted ? show(element, full ? full->source : nullptr) : hide_popover(element));
  return is_showing(element);
}

std::string_view popover_target_action(const Element& button) {
  return reflect::get_keyword(button, "popovertargetaction"_atom, {"show", "hide"}, "toggle", "toggle");
}

void set_popover_target_action(Element& button, std::string value) {
  button.set_attribute("popovertargetaction"_atom, std::move(value));
}

void activate_popover_target(const Element& button) {
  Element* target = reflected_element(button, "popovertarget"_atom, button);
  if (!target || !popover(*target)) return;
  const std::string_view action = popover_target_action(button);
  if (is_showing(*target) && action != "show")
    hide(*target);
  else if (action != "hide")
    std::ignore = show(*target, &button);
}

}  // namespace skiff::web
