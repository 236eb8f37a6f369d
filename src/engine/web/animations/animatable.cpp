#include "engine/web/animations/animatable.h"

#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/js/script_library.h"
#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/css/style/invalidation.h"
#include "engine/web/dom/document.h"
#include "idl/get_animations_options.h"
#include "idl/keyframe_animation_options.h"

namespace skiff::web {

namespace {

constexpr std::string_view script = "animations.js";

struct AnimatedStyle final : js::Cell {
  css::DeclarationBlock block;
};

// setAnimatedStyle(element, cssText)
Result<js::Local> set_animated_style(const v8::FunctionCallbackInfo<v8::Value>& call) {
  auto* element = js::unwrap_as<Element>(call[0]);
  if (!element) return fail(JsError::Type, "only an element can be animated");
  const std::string text = TRY(js::to_string(call[1]));
  element->supplement<AnimatedStyle>().block = css::DeclarationBlock::parse(text);
  if (element->is_connected() && element->document().window())
    css::Invalidator::of(element->document()).mark(*element, Dirty::Style);
  return js::Local();
}

}  // namespace

Result<js::Local> animate(Element& element, v8::Local<v8::Object> keyframes,
                          const std::variant<double, KeyframeAnimationOptions>& options) {
  return js::call_script_export(script, "animate", element, keyframes, options);
}

Result<js::Local> get_animations(Element& element, const GetAnimationsOptions& options) {
  return js::call_script_export(script, "animationsOf", element, options.subtree);
}

Result<js::Local> get_animations(Node& root) {
  return js::call_script_export(script, "animationsOf", root, true);
}

const css::DeclarationBlock* animated_declarations(const Element& element) {
  const auto* style = element.find_supplement<AnimatedStyle>();
  return style && !style->block.declarations().empty() ? &style->block : nullptr;
}

v8::Local<v8::Object> animation_natives() {
  const v8::Local<v8::Object> object = v8::Object::New(js::isolate());
  js::define_property(object, "setAnimatedStyle", js::make_function(set_animated_style));
  return object;
}

}  // namespace skiff::web
