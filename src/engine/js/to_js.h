#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "base/atom.h"
#include "engine/js/wrappable.h"

// C++ values as JavaScript values, in the running realm.
namespace skiff::js {

using Local = v8::Local<v8::Value>;

v8::Local<v8::String> to_js_string(std::string_view text);
// An internalised string, for property names.
v8::Local<v8::String> to_js_name(std::string_view name);
v8::Local<v8::ArrayBuffer> to_array_buffer(std::string_view bytes);
v8::Local<v8::Uint8Array> to_uint8_array(std::string_view bytes);
Local to_exception(const Error& error);
void throw_error(const Error& error);

class Callback;
class Promise;
Local callback_to_js(const Callback& callback);
Local promise_to_js(const Promise& promise);

template <class T>
Local to_js(const T& value);

template <class Range>
v8::Local<v8::Array> to_js_array(const Range& items) {
  v8::LocalVector<v8::Value> values(isolate());
  for (const auto& item : items) values.push_back(to_js(item));
  return v8::Array::New(isolate(), values.data(), values.size());
}

template <class Pairs>
v8::Local<v8::Object> to_js_record(const Pairs& pairs) {
  const v8::Local<v8::Object> object = v8::Object::New(isolate());
  for (const auto& [name, item] : pairs)
    object->CreateDataProperty(isolate()->GetCurrentContext(), to_js_name(name), to_js(item)).IsJust();
  return object;
}

// Null pointers and empty optionals become null; empty handles and std::monostate become undefined.
template <class T>
Local to_js(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return v8::Boolean::New(isolate(), value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return v8::Number::New(isolate(), static_cast<double>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return to_js(std::to_underlying(value));
  } else if constexpr (std::is_null_pointer_v<T>) {
    return v8::Null(isolate());
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return v8::Undefined(isolate());
  } else if constexpr (std::is_same_v<T, Atom>) {
    return to_js_name(value);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return to_js_string(value);
  } else if constexpr (std::is_convertible_v<T, Local>) {
    return value.IsEmpty() ? to_js(std::monostate()) : Local(value);
  } else if constexpr (std::is_same_v<T, Value>) {
    return value.get();
  } else if constexpr (std::is_same_v<T, Callback>) {
    return callback_to_js(value);
  } else if constexpr (std::is_same_v<T, Promise>) {
    return promise_to_js(value);
  } else if constexpr (std::is_base_of_v<Wrappable, T>) {
    return const_cast<T&>(value).wrapper();
  } else if constexpr (requires { value.to_js(); }) {
    return value.to_js();
  } else if constexpr (requires { value ? *value : *value; }) {
    return value ? to_js(*value) : to_js(nullptr);
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    return std::visit([](const auto& held) { return to_js(held); }, value);
  } else if constexpr (requires { value.begin()->second; }) {
    return to_js_record(value);
  } else {
    return to_js_array(value);
  }
}

// https://webidl.spec.whatwg.org/#dfn-create-frozen-array
template <class Range>
v8::Local<v8::Array> to_frozen_array(const Range& items) {
  const v8::Local<v8::Array> array = to_js_array(items);
  array->SetIntegrityLevel(isolate()->GetCurrentContext(), v8::IntegrityLevel::kFrozen).IsJust();
  return array;
}

}  // namespace skiff::js
