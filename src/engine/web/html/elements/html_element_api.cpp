#include "engine/web/html/elements/html_element_api.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/uievents/mouse_event.h"
#include "idl/pointer_event_init.h"

namespace skiff::web {

namespace {

struct ElementExtras final : js::Cell {
  // What script set, and the attribute's value at the time: a later attribute change wins.
  std::optional<std::pair<std::string, std::string>> nonce;
  bool is_clicking = false;
};

// The nearest valid setting of an attribute that is inherited, and for which "" means yes.
bool inherited_switch(const Element& element, Atom name, std::string_view yes, std::string_view no) {
  for (const Element* at = &element; at; at = at->parent_element()) {
    const std::string_view state =
        at->is_html_element() ? reflect::get_keyword(*at, name, {"", yes, no}, "?", "?") : "?";
    if (state != "?") return state != no;
  }
  return true;
}

}  // namespace

Hidden hidden(const Element& element) {
  const std::string* value = element.attribute("hidden"_atom);
  if (value && equals_ignoring_case(*value, "until-found")) return "until-found";
  return value != nullptr;
}

void set_hidden(Element& element, const std::optional<Hidden>& value) {
  const Hidden given = value.value_or(false);
  if (const auto* text = std::get_if<std::string>(&given);
      text && equals_ignoring_case(*text, "until-found")) {
    element.set_attribute("hidden"_atom, "until-found");
    return;
  }
  const auto* number = std::get_if<double>(&given);
  const bool is_falsy =
      given == Hidden(false) || given == Hidden("") || (number && (*number == 0 || std::isnan(*number)));
  element.set_boolean_attribute("hidden"_atom, !is_falsy);
}

bool translate(const Element& element) { return inherited_switch(element, "translate"_atom, "yes", "no"); }
void set_translate(Element& element, bool value) {
  element.set_attribute("translate"_atom, value ? "yes" : "no");
}
bool spellcheck(const Element& element) {
  return inherited_switch(element, "spellcheck"_atom, "true", "false");
}
void set_spellcheck(Element& element, bool value) {
  element.set_attribute("spellcheck"_atom, value ? "true" : "false");
}

bool draggable(const Element& element) {
  const std::string_view state = reflect::get_keyword(element, "draggable"_atom, {"true", "false"});
  if (!state.empty()) return state == "true";
  return element.is_html("img"_atom) || (element.is_html("a"_atom) && element.has_attribute("href"_atom));
}

void set_draggable(Element& element, bool value) {
  element.set_attribute("draggable"_atom, value ? "true" : "false");
}

std::string_view content_editable(const Element& element) {
  const std::string_view state = reflect::get_keyword(
      element, "contenteditable"_atom, {"", "true", "false", "plaintext-only"}, "inherit", "inherit");
  return state.empty() ? "true" : state;
}

Result<void> set_content_editable(Element& element, std::string_view value) {
  std::string state = to_ascii_lower(value);
  if (state == "inherit")
    element.remove_attribute("contenteditable"_atom);
  else if (is_one_of(state, {"true", "false", "plaintext-only"}))
    element.set_attribute("contenteditable"_atom, std::move(state));
  else
    return fail(DomError::Syntax, concat("'", value, "' is not true, false, plaintext-only or inherit"));
  return {};
}

bool is_content_editable(const Element& element) {
  for (const Element* at = &element; at; at = at->parent_element())
    if (const std::string_view state = content_editable(*at); at->is_html_element() && state != "inherit")
      return state != "false";
  return false;
}

std::string_view nonce(const Element& element) {
  const std::string_view attribute = element.attribute_or_empty("nonce"_atom);
  const auto* extras = element.find_supplement<ElementExtras>();
  return extras && extras->nonce && extras->nonce->second == attribute ? extras->nonce->first : attribute;
}

void set_nonce(Element& element, std::string value) {
  element.supplement<ElementExtras>().nonce.emplace(std::move(value),
                                                    element.attribute_or_empty("nonce"_atom));
}

void simulate_click(Element& element, bool trusted) {
  if (is_disabled(element) && !element.is_html("fieldset"_atom)) return;
  auto& extras = element.supplement<ElementExtras>();
  if (std::exchange(extras.is_clicking, true)) return;
  PointerEventInit init{};
  init.bubbles = init.cancelable = init.composed = true;
  init.view = element.document().window();
  init.pointer_id = -1;
  PointerEvent* event = PointerEvent::create("click", init);
  event->set_trusted(trusted);
  element.dispatch(*event);
  extras.is_clicking = false;
}

void queue_element_task(Element& element, std::function<void()> steps) {
  element.document().global_scope().queue_task(
      [held = js::Persistent<Element>(&element), steps = std::move(steps)] { steps(); });
}

}  // namespace skiff::web
