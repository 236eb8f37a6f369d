#pragma once

#include "engine/js/to_js.h"

namespace skiff::web {

class Window;

// A child frame or the elements with this id or name; empty if there is none.
// https://html.spec.whatwg.org/#named-access-on-the-window-object
js::Local find_named_object(Window& window, const std::string& name);

}  // namespace skiff::web
