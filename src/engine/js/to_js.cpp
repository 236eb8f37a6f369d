#include "engine/js/to_js.h"

#include "base/unicode.h"
#include "engine/js/embedder.h"

namespace skiff::js {
namespace {

v8::Local<v8::String> make_string(std::string_view text, v8::NewStringType type) {
  text = truncate_utf8(text, v8::String::kMaxLength);
  if (is_ascii(text))
    return v8::String::NewFromOneByte(isolate(), reinterpret_cast<const uint8_t*>(text.data()), type,
                                      static_cast<int>(text.size()))
        .ToLocalChecked();
  const std::u16string units = to_utf16(text);
  return v8::String::NewFromTwoByte(isolate(), reinterpret_cast<const uint16_t*>(units.data()), type,
                                    static_cast<int>(units.size()))
      .ToLocalChecked();
}

}  // namespace

v8::Local<v8::String> to_js_string(std::string_view text) {
  return make_string(text, v8::NewStringType::kNormal);
}
v8::Local<v8::String> to_js_name(std::string_view name) {
  return make_string(name, v8::NewStringType::kInternalized);
}

v8::Local<v8::ArrayBuffer> to_array_buffer(std::string_view bytes) {
  const v8::Local<v8::ArrayBuffer> buffer =
      v8::ArrayBuffer::New(isolate(), bytes.size(), v8::BackingStoreInitializationMode::kUninitialized);
  std::ranges::copy(bytes, static_cast<char*>(buffer->Data()));
  return buffer;
}

v8::Local<v8::Uint8Array> to_uint8_array(std::string_view bytes) {
  return v8::Uint8Array::New(to_array_buffer(bytes), 0, bytes.size());
}

Local to_exception(const Error& error) {
  if (error.kind == JsError::Range) return v8::Exception::RangeError(to_js_string(error.message));
  if (error.kind == JsError::Syntax) return v8::Exception::SyntaxError(to_js_string(error.message));
  // Kinds from below the web platform, such as network causes, have no exception of their own.
  if (error.kind == JsError::Type || !error.kind.name.ends_with("Error"))
    return v8::Exception::TypeError(to_js_string(error.message));
  return embedder().make_dom_exception(error.kind.name, error.message);
}

void throw_error(const Error& error) {
  if (error.kind != JsError::Pending && !isolate()->IsExecutionTerminating())
    isolate()->ThrowException(to_exception(error));
}

}  // namespace skiff::js
