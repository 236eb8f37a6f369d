#pragma once

#include <functional>

#include "engine/web/dom/element.h"

// Edits to a focused text field or contenteditable element, with their input events.
// https://w3c.github.io/input-events/
namespace skiff::web {

class TextControl;

bool is_editable(const Element& element);
// Null unless it is a field that text is typed into.
TextControl* as_text_field(const Element& element);
// What the user sees in it, which can differ from its value, as "1." does in a number field.
std::u16string shown_text(TextControl& field);

struct Edit {
  // As InputEvent has it.
  std::string_view type;
  std::string_view text;
  // The user's edits are announced by `beforeinput`, which can cancel them.
  bool is_by_script = false;
};

// For the types that insert text or a break, or delete. False if nothing changed.
bool perform_edit(Element& focused, const Edit& edit);
// For any other type. `change` returns whether it changed anything.
bool perform_edit(Element& focused, const Edit& edit, const std::function<bool()>& change);
// Fires `change` if the user has edited the field since the last time.
void commit_edit(Element& field);

}  // namespace skiff::web
