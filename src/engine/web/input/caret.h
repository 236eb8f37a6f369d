#pragma once

#include "engine/web/input/rich_text/structure.h"
#include "engine/web/layout/geometry.h"

// How keys and the mouse move the caret and select text, in a field or in the document.
namespace skiff::web {

// All of a field, an editable element or else the document.
void select_all(Element& focused);
void move_caret(Element& focused, Reach reach, bool extends);
// Two clicks select a word, and three a paragraph. `point` is in the target's viewport.
void select_at_press(Element& target, layout::Point point, int click_count, bool extends);
// As the mouse moves from a press on `pressed`.
void extend_selection_to(Element& pressed, Element& under, layout::Point point);
// Empty in a password field.
std::string selected_text(Element& focused);

}  // namespace skiff::web
