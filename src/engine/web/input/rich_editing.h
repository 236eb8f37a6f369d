#pragma once

#include "engine/web/input/editing.h"

// Plain edits inside a contenteditable element, at the document's selection. Editors that want more cancel
// `beforeinput` and do it themselves.
namespace skiff::web {

// With nothing selected, `widens` first takes in one character. False if nothing changed.
bool replace_in_editing_host(Element& host, std::string_view text, std::optional<Direction> widens);
void select_in_editing_host(Element& host, bool selects_all);

}  // namespace skiff::web
