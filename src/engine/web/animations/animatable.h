#pragma once

#include "engine/js/to_js.h"
#include "engine/web/dom/element.h"

namespace skiff::web {

namespace css {
class DeclarationBlock;
}
struct GetAnimationsOptions;
struct KeyframeAnimationOptions;

// Like CSS animations here, these show no frames in between. https://drafts.csswg.org/web-animations-1/
Result<js::Local> animate(Element& element, v8::Local<v8::Object> keyframes,
                          const std::variant<double, KeyframeAnimationOptions>& options);
// Those that script made.
Result<js::Local> get_animations(Element& element, const GetAnimationsOptions& options);
Result<js::Local> get_animations(Node& root);

// The last keyframes of those that fill forwards; null if there are none.
const css::DeclarationBlock* animated_declarations(const Element& element);
v8::Local<v8::Object> animation_natives();

}  // namespace skiff::web
