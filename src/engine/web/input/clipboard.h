#pragma once

#include "engine/web/dom/element.h"

// The clipboard is the tab's own, and holds text: a page never reaches the machine's.
// https://w3c.github.io/clipboard-apis/#clipboard-actions
namespace skiff::web {

void copy_selection(Element& focused);
void cut_selection(Element& focused, bool is_by_script);
void paste(Element& focused);

}  // namespace skiff::web
