#pragma once

#include "engine/web/dom/html_collection.h"
#include "engine/web/html/elements/plain_elements.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/navigable.h"

namespace skiff::web {

inline std::string text(const HTMLTitleElement& title) { return title.child_text(); }
inline void set_text(HTMLTitleElement& title, std::string text) {
  title.replace_all_with_text(std::move(text));
}
inline HTMLCollection& areas(HTMLMapElement& map) { return descendants_named(map, "area"_atom); }

inline constexpr NumberRule canvas_width{NumberRule::Type::UnsignedLong, NumberRule::Limit::None, 300};
inline constexpr NumberRule canvas_height{NumberRule::Type::UnsignedLong, NumberRule::Limit::None, 150};
inline double width(const HTMLCanvasElement& canvas) {
  return reflect::get_number(canvas, "width"_atom, canvas_width);
}
inline double height(const HTMLCanvasElement& canvas) {
  return reflect::get_number(canvas, "height"_atom, canvas_height);
}
inline Result<void> set_width(HTMLCanvasElement& canvas, uint32_t value) {
  return reflect::set_number(canvas, "width"_atom, canvas_width, value);
}
inline Result<void> set_height(HTMLCanvasElement& canvas, uint32_t value) {
  return reflect::set_number(canvas, "height"_atom, canvas_height, value);
}
// Null is the standard's answer for a kind of context that is not supported.
inline std::nullptr_t get_context(const HTMLCanvasElement& canvas, std::string_view kind,
                                  v8::Local<v8::Value> options) {
  if (Navigable* frame = navigable_of(canvas.document())) frame->did_miss_canvas_context(kind);
  return nullptr;
}

}  // namespace skiff::web
