#pragma once

#include <string>
#include <string_view>

#include "engine/js/to_js.h"

// JavaScript values as C++ values, for code that takes `any`. Bindings convert everything else.
namespace skiff::js {

std::string to_text(v8::Local<v8::String> string);
// ECMAScript's ToString and ToNumber; both may run script.
Result<std::string> to_string(Local value);
Result<double> to_number(Local value);
Result<Local> get_property(v8::Local<v8::Object> object, std::string_view name);
// Defines an enumerable data property, running no setter.
void define_property(v8::Local<v8::Object> object, std::string_view name, Local value);

template <class T>
Result<v8::Local<T>> checked(v8::MaybeLocal<T> maybe) {
  if (maybe.IsEmpty()) return fail(JsError::Pending, {});
  return maybe.ToLocalChecked();
}

// An ArrayBuffer or a view of one. Use the bytes before any script runs: it may detach the buffer.
struct BufferSource {
  v8::Local<v8::Object> object;

  std::span<char> writable_bytes() const;
  std::string_view bytes() const { return {writable_bytes().data(), writable_bytes().size()}; }
  Local to_js() const { return object; }
};

}  // namespace skiff::js
