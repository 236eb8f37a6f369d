#include "engine/js/from_js.h"

#include "base/unicode.h"
#include "engine/js/realm.h"

namespace skiff::js {

std::string to_text(v8::Local<v8::String> string) {
  const v8::String::ValueView view(isolate(), string);
  if (view.is_one_byte()) return from_latin1({reinterpret_cast<const char*>(view.data8()), view.length()});
  return from_utf16({reinterpret_cast<const char16_t*>(view.data16()), view.length()});
}

Result<std::string> to_string(Local value) {
  if (value->IsString()) return to_text(value.As<v8::String>());
  return to_text(TRY(checked(value->ToString(current_context()))));
}

Result<double> to_number(Local value) {
  double number = 0;
  if (!value->NumberValue(current_context()).To(&number)) return fail(JsError::Pending, {});
  return number;
}

Result<Local> get_property(v8::Local<v8::Object> object, std::string_view name) {
  return checked(object->Get(current_context(), to_js_name(name)));
}

void define_property(v8::Local<v8::Object> object, std::string_view name, Local value) {
  object->CreateDataProperty(current_context(), to_js_name(name), value).IsJust();
}

std::span<char> BufferSource::writable_bytes() const {
  if (object->IsArrayBufferView()) {
    const auto view = object.As<v8::ArrayBufferView>();
    if (view->ByteLength() == 0) return {};
    return {static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset(), view->ByteLength()};
  }
  if (object->IsSharedArrayBuffer()) {
    const auto buffer = object.As<v8::SharedArrayBuffer>();
    return {static_cast<char*>(buffer->Data()), buffer->ByteLength()};
  }
  const auto buffer = object.As<v8::ArrayBuffer>();
  return {static_cast<char*>(buffer->Data()), buffer->ByteLength()};
}

}  // namespace skiff::js
