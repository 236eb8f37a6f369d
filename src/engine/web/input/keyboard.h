#pragma once

#include <string>

#include "engine/web/dom/element.h"

// The user's keyboard. Keys go to the focused element of the focused frame of a top-level document.
namespace skiff::web {

struct KeyInput {
  std::string key;
  std::string code;
  // What it types, if anything.
  std::string text;
  uint32_t key_code = 0;
  uint32_t location = 0;
  unsigned modifiers = 0;
  bool repeats = false;
  // Editing commands, such as "selectAll", that take the place of its default action.
  std::vector<std::string> commands;
};

// keydown, then its default action or, if it has text, type_key().
void press_key(Document& top, const KeyInput& input);
// keypress, then its default action.
void type_key(Document& top, const KeyInput& input);
void release_key(Document& top, const KeyInput& input);
// As an input method does: no key events.
void type_text(Document& top, std::string_view text);

}  // namespace skiff::web
