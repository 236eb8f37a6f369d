#include "engine/web/html/elements/html_dialog_element.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/toggle_event.h"
#include "engine/web/layout/top_layer.h"

namespace skiff::web {

Result<void> HTMLDialogElement::open_as(bool modal) {
  if (is_open()) {
    if (has_state(ElementState::Modal) == modal) return {};
    return fail(DomError::InvalidState, modal ? "the dialog is already open, and not modal"
                                              : "the dialog is already open as a modal");
  }
  if (modal && !(is_connected() && document().window()))
    return fail(DomError::InvalidState, "the dialog is not in a window's document");
  if (!fire_before_toggle(*this, true) || is_open() || (modal && !is_connected())) return {};

  queue_toggle_event(*this, true);
  set_attribute("open"_atom, "");
  set_state(ElementState::Modal, modal);
  layout::move_to_front_of_top_layer(*this);
  focus_before_open_ = document().focused_element;
  Element* delegate = has_attribute("autofocus"_atom) ? nullptr : find_focus_delegate(*this);
  focus(delegate ? *delegate : *this);
  return {};
}

void HTMLDialogElement::close(std::optional<std::string> result) {
  if (is_open()) fire_before_toggle(*this, false);
  if (!is_open()) return;
  queue_toggle_event(*this, false);
  const bool held_focus = has_state(ElementState::Modal) || has_state(ElementState::FocusWithin);
  remove_attribute("open"_atom);
  set_state(ElementState::Modal, false);
  if (result) return_value_ = std::move(*result);

  if (Element* previous = std::exchange(focus_before_open_, nullptr); previous && held_focus)
    focus(*previous);
  if (has_state(ElementState::FocusWithin)) move_focus(document(), nullptr);
  queue_element_task(*this, [this] { fire_event(*this, "close"_atom); });
}

void HTMLDialogElement::request_close(std::optional<std::string> result) {
  if (is_open() && is_connected() && fire_event(*this, "cancel"_atom, EventFlags::Cancelable))
    close(std::move(result));
}

void HTMLDialogElement::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  set_state(ElementState::Modal, false);
}

void HTMLDialogElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, focus_before_open_);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
