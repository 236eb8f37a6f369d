#pragma once

#include "engine/web/dom/element.h"

// How a user closes popovers and dialogs. https://html.spec.whatwg.org/#popover-light-dismiss
namespace skiff::web {

void dismiss_popovers_outside(Element& clicked);
// What Escape does.
void request_close_of_topmost(Document& document);

}  // namespace skiff::web
