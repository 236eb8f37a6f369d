#pragma once

#include "engine/devtools/protocol.h"
#include "engine/web/dom/document.h"

// The Input domain's fingers and gestures.
namespace skiff::devtools {

Outcome dispatch_touch_event(web::Document& top, const Command& command);
Outcome synthesize_scroll_gesture(web::Document& top, const Command& command);

}  // namespace skiff::devtools
