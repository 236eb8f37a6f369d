#include "engine/web/html/structured_clone.h"

#include "engine/js/from_js.h"
#include "engine/js/realm.h"

namespace skiff::web {
namespace {

class Refusals final : public v8::ValueSerializer::Delegate {
  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    js::throw_error({DomError::DataClone, js::to_text(message)});
  }
  v8::Maybe<bool> WriteHostObject(v8::Isolate*, v8::Local<v8::Object> object) override {
    js::throw_error(
        {DomError::DataClone, js::to_text(object->GetConstructorName()) + " object could not be cloned."});
    return v8::Nothing<bool>();
  }
  bool HasCustomHostObject(v8::Isolate*) override { return true; }
  v8::Maybe<bool> IsHostObject(v8::Isolate*, v8::Local<v8::Object> object) override {
    return v8::Just(js::unwrap(object) != nullptr);
  }
};

}  // namespace

Result<std::string> serialize_for_storage(js::Local value) {
  Refusals delegate;
  v8::ValueSerializer serializer(js::isolate(), &delegate);
  serializer.WriteHeader();
  if (serializer.WriteValue(js::current_context(), value).IsNothing()) return fail(JsError::Pending, {});
  const auto [buffer, size] = serializer.Release();
  std::string bytes(reinterpret_cast<const char*>(buffer), size);
  delegate.FreeBufferMemory(buffer);
  return bytes;
}

Result<js::Local> deserialize_from_storage(std::string_view bytes) {
  const v8::TryCatch caught(js::isolate());
  v8::ValueDeserializer deserializer(js::isolate(), reinterpret_cast<const uint8_t*>(bytes.data()),
                                     bytes.size());
  js::Local value;
  if (deserializer.ReadHeader(js::current_context()).IsNothing() ||
      !deserializer.ReadValue(js::current_context()).ToLocal(&value))
    return fail(DomError::DataClone, "The value could not be deserialized.");
  return value;
}

}  // namespace skiff::web
