#include "engine/web/html/elements/focus.h"

#include "base/strings.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/geometry/element_geometry.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigable.h"
#include "engine/web/input/editing.h"
#include "engine/web/layout/queries.h"
#include "engine/web/uievents/ui_event.h"
#include "idl/focus_event_init.h"
#include "idl/focus_options.h"

namespace skiff::web {

namespace {

struct Autofocus final : js::Cell {
  bool is_done = false;
};

std::optional<int32_t> explicit_tab_index(const Element& element) {
  const std::optional<int64_t> index = parse_html_integer(element.attribute_or_empty("tabindex"_atom));
  return index && std::in_range<int32_t>(*index) ? std::optional<int32_t>(*index) : std::nullopt;
}

bool is_link(const Element& element) {
  return element.is_html("a"_atom) || element.is_html("area"_atom) || element.is(ns::svg(), "a"_atom);
}

bool is_interactive(const Element& element) {
  if (!element.is_html_element()) return false;
  if (const Element* parent = element.parent_element();
      parent && parent->is_html("details"_atom) && find_child(*parent, "summary"_atom) == &element)
    return true;
  return has_token("input button select textarea iframe frame object", element.local_name()) ||
         !is_one_of(content_editable(element), {"inherit", "false"});
}

bool is_inert(const Element& element) {
  for (const Node* node = &element; node; node = flat_parent(*node))
    if (node->is_html_element() && node->as_element()->has_attribute("inert"_atom)) return true;
  return false;
}

bool is_shown(const Element& element) {
  css::update_style(element.document());
  const css::ElementRendering* rendering = css::rendering_of(element);
  return rendering && element.document().window() && rendering->style->display() != "none"_atom &&
         (*rendering->style)[css::Property::visibility].is("visible"_atom);
}

bool delegates_focus(const Element& element) {
  return element.attached_shadow_root() && element.attached_shadow_root()->delegates_focus();
}

void set_focus_state(Element& element, bool on) {
  element.set_state(ElementState::FocusVisible, on);
  element.set_state(ElementState::Focus, on);
  for (Node* node = &element; node; node = node->parent_or_host()) {
    if (node->is_element()) node->as_element()->set_state(ElementState::FocusWithin, on);
    if (node->is_shadow_root()) node->parent_or_host()->as_element()->set_state(ElementState::Focus, on);
  }
}

void fire_focus_events(Element& target, std::string_view type, std::string_view bubbling_type,
                       Element* related) {
  FocusEventInit init{};
  init.composed = true;
  init.view = target.document().window();
  init.related_target = related;
  fire_event(target, *FocusEvent::create(type, init));
  init.bubbles = true;
  fire_event(target, *FocusEvent::create(bubbling_type, init));
}

}  // namespace

bool is_focusable(const Element& element) {
  if (!element.is_connected() || delegates_focus(element)) return false;
  if (element.is_html("input"_atom) &&
      equals_ignoring_case(element.attribute_or_empty("type"_atom), "hidden"))
    return false;
  const bool is_candidate = explicit_tab_index(element) || is_interactive(element) ||
                            element.is_html("dialog"_atom) ||
                            (is_link(element) && element.has_attribute("href"_atom));
  return is_candidate && !is_disabled(element) && is_shown(element) && !is_inert(element);
}

Element* find_focus_delegate(const Node& container) {
  Element* first = nullptr;
  for (Node* node = next_including_shadows(container, &container); node;
       node = next_including_shadows(*node, &container)) {
    Element* element = node->as_element();
    if (!element || !is_focusable(*element)) continue;
    if (element->has_attribute("autofocus"_atom)) return element;
    if (!first) first = element;
  }
  return first;
}

void drop_focus(Document& document) {
  if (Element* focused = std::exchange(document.focused_element, nullptr)) set_focus_state(*focused, false);
}

// https://html.spec.whatwg.org/#focus-update-steps
void move_focus(Document& document, Element* element) {
  // Keys reach a frame through the focus of the documents around it.
  if (const Navigable* frame = navigable_of(document); frame && frame->container())
    move_focus(frame->container()->document(), frame->container());
  if (document.focused_element == element) return;
  if (document.focused_element) commit_edit(*document.focused_element);
  Element* previous = document.focused_element;
  drop_focus(document);
  if (previous) fire_focus_events(*previous, "blur", "focusout", element);
  // A listener may have moved the focus, or the element.
  if (!element || document.focused_element || !is_focusable(*element) || &element->document() != &document)
    return;
  document.focused_element = element;
  set_focus_state(*element, true);
  fire_focus_events(*element, "focus", "focusin", previous);
}

void request_autofocus(Element& element) {
  if (!element.document().window()) return;
  queue_element_task(element, [&element] {
    auto& autofocus = element.document().supplement<Autofocus>();
    autofocus.is_done |= element.document().focused_element != nullptr;
    if (autofocus.is_done || !is_focusable(element)) return;
    autofocus.is_done = true;
    focus(element);
  });
}

void focus(Element& element) {
  Element* target =
      element.is_html("label"_atom) && !is_focusable(element) ? labeled_control(element) : &element;
  if (delegates_focus(element)) {
    if (element.has_state(ElementState::Focus)) return;
    target = find_focus_delegate(*element.attached_shadow_root());
  }
  if (target && is_focusable(*target)) move_focus(element.document(), target);
}

void focus(Element& element, const FocusOptions& options) {
  focus(element);
  if (!options.prevent_scroll && element.has_state(ElementState::Focus))
    layout::scroll_to_anchor(element, layout::ScrollAlignment::CenterIfNeeded);
}

void blur(Element& element) {
  if (element.document().focused_element == &element ||
      (delegates_focus(element) && element.has_state(ElementState::Focus)))
    move_focus(element.document(), nullptr);
}

int32_t tab_index(const Element& element) {
  return explicit_tab_index(element).value_or(is_link(element) || is_interactive(element) ? 0 : -1);
}

Element* active_element(Node& root) {
  const Document& document = root.document();
  if (Element* focused = document.focused_element) {
    Node& visible = retarget(*focused, &root);
    if (&visible.root() == &root) return visible.as_element();
  }
  if (!root.is_document()) return nullptr;
  return document.body() ? document.body() : document.document_element();
}

// Every tab acts as the front one, as automation expects.
bool has_focus(const Document& document) {
  if (!document.window() || !document.global_scope().is_active()) return false;
  for (const Navigable* frame = navigable_of(document); frame && frame->container(); frame = frame->parent())
    if (frame->container()->document().focused_element != frame->container()) return false;
  return true;
}

}  // namespace skiff::web
