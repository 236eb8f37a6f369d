#pragma once

#include "engine/web/dom/element.h"

// What typing does to a focused text field or contenteditable element, with its input events.
// https://w3c.github.io/input-events/
namespace skiff::web {

bool is_editable(const Element& element);

// Each does nothing unless the element is editable.
void insert_text(Element& focused, std::string_view text);
void insert_line_break(Element& focused);
enum class Direction : int8_t { Backward = -1, Forward = 1 };
void delete_content(Element& focused, Direction direction);

// At the end of the text, wherever the click was.
void place_caret(Element& focused, bool selects_all);
enum class Stride : uint8_t { Character, Line };
void move_caret(Element& focused, Direction direction, Stride stride, bool extends);

// Fires `change` if the user has edited the field since the last time.
void commit_edit(Element& field);

}  // namespace skiff::web
