#pragma once

#include "engine/js/to_js.h"

namespace skiff::web {

// Answers `new` or `super()` on an element interface: sets the call's return value, or throws.
// https://html.spec.whatwg.org/#html-element-constructors
void construct_html_element(const v8::FunctionCallbackInfo<v8::Value>& call);

}  // namespace skiff::web
