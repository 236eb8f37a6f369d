#include "engine/web/html/structured_clone.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/serializable_objects.h"
#include "engine/web/messaging/message_port.h"
#include "idl/structured_serialize_options.h"

namespace skiff::web {
namespace {

class Writer final : public v8::ValueSerializer::Delegate {
 public:
  explicit Writer(bool is_for_storage) : is_for_storage_(is_for_storage) {}

  // https://html.spec.whatwg.org/#structuredserializewithtransfer
  Result<SerializedValue> write(js::Local value, TransferList transfer) {
    for (size_t i = 0; i < transfer.size(); ++i) {
      if (std::ranges::contains(transfer.first(i), transfer[i])) return refuse(i, "is listed twice");
      if (transfer[i]->IsArrayBuffer()) {
        buffers_.push_back(transfer[i].As<v8::ArrayBuffer>());
        serializer_.TransferArrayBuffer(buffers_.size() - 1, buffers_.back());
      } else if (auto* port = js::unwrap_as<MessagePort>(transfer[i])) {
        ports_.push_back(port);
      } else {
        return refuse(i, "is not transferable");
      }
    }
    serializer_.WriteHeader();
    if (serializer_.WriteValue(js::current_context(), value).IsNothing()) return fail(JsError::Pending, {});
    const auto [buffer, size] = serializer_.Release();
    result_.bytes.assign(reinterpret_cast<const char*>(buffer), size);
    FreeBufferMemory(buffer);
    TRY(take_transferred());
    return std::move(result_);
  }

 private:
  static std::unexpected<Error> refuse(size_t index, std::string_view why) {
    return fail(DomError::DataClone, concat("The value to transfer at index ", index, ' ', why, '.'));
  }

  Result<void> take_transferred() {
    for (const auto buffer : buffers_)
      if (buffer->WasDetached()) return fail(DomError::DataClone, "An ArrayBuffer is already detached.");
    for (const auto buffer : buffers_)
      if (!buffer->IsDetachable()) return fail(JsError::Type, "An ArrayBuffer cannot be detached.");
    if (std::ranges::any_of(ports_, &MessagePort::is_detached))
      return fail(DomError::DataClone, "A MessagePort is already closed or transferred.");
    for (const auto buffer : buffers_) {
      result_.buffers.push_back(buffer->GetBackingStore());
      if (buffer->Detach({}).IsNothing()) return fail(JsError::Pending, {});
    }
    for (MessagePort* port : ports_) result_.ports.push_back(port->detach());
    return {};
  }

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    js::throw_error({DomError::DataClone, js::to_text(message)});
  }
  bool HasCustomHostObject(v8::Isolate*) override { return true; }
  v8::Maybe<bool> IsHostObject(v8::Isolate*, v8::Local<v8::Object> object) override {
    return v8::Just(js::unwrap(object) != nullptr);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate*, v8::Local<v8::Object> object) override {
    js::Wrappable* wrapped = js::unwrap(object);
    if (const auto port = std::ranges::find(ports_, wrapped); port != ports_.end()) {
      serializer_.WriteUint32(std::to_underlying(SerialTag::Port));
      serializer_.WriteUint32(port - ports_.begin());
    } else if (!wrapped || !write_platform_object(serializer_, *wrapped)) {
      js::throw_error(
          {DomError::DataClone, js::to_text(object->GetConstructorName()) + " object could not be cloned."});
      return v8::Nothing<bool>();
    }
    return v8::Just(true);
  }

  v8::Maybe<uint32_t> GetWasmModuleTransferId(v8::Isolate*, v8::Local<v8::WasmModuleObject> module) override {
    if (is_for_storage_) {
      js::throw_error({DomError::DataClone, "A WebAssembly.Module cannot be stored."});
      return v8::Nothing<uint32_t>();
    }
    result_.modules.push_back(module->GetCompiledModule());
    return v8::Just<uint32_t>(result_.modules.size() - 1);
  }

  v8::ValueSerializer serializer_{js::isolate(), this};
  v8::LocalVector<v8::ArrayBuffer> buffers_{js::isolate()};
  js::RootedVector<MessagePort> ports_;
  SerializedValue result_;
  bool is_for_storage_;
};

class Reader final : public v8::ValueDeserializer::Delegate {
 public:
  Reader(std::string_view bytes, const SerializedValue& attached, std::span<MessagePort*> ports)
      : deserializer_(js::isolate(), reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), this),
        attached_(attached),
        ports_(ports) {}

  Result<js::Local> read() {
    const v8::TryCatch caught(js::isolate());
    for (uint32_t id = 0; const auto& store : attached_.buffers)
      deserializer_.TransferArrayBuffer(id++, v8::ArrayBuffer::New(js::isolate(), store));
    js::Local value;
    if (deserializer_.ReadHeader(js::current_context()).IsNothing() ||
        !deserializer_.ReadValue(js::current_context()).ToLocal(&value))
      return fail(DomError::DataClone, "The value could not be deserialized.");
    return value;
  }

 private:
  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    uint32_t tag = 0;
    js::Wrappable* object = nullptr;
    if (deserializer_.ReadUint32(&tag) && SerialTag{tag} != SerialTag::Port)
      object = read_platform_object(deserializer_, SerialTag{tag});
    else if (uint32_t index = 0; deserializer_.ReadUint32(&index) && index < ports_.size())
      object = ports_[index];
    return object ? object->wrapper() : Delegate::ReadHostObject(isolate);
  }

  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* isolate, uint32_t id) override {
    if (id >= attached_.modules.size()) return Delegate::GetWasmModuleFromId(isolate, id);
    return v8::WasmModuleObject::FromCompiledModule(isolate, attached_.modules[id]);
  }

  v8::ValueDeserializer deserializer_;
  const SerializedValue& attached_;
  std::span<MessagePort*> ports_;
};

}  // namespace

Result<SerializedValue> serialize(js::Local value, TransferList transfer) {
  return Writer(/*is_for_storage=*/false).write(value, transfer);
}

Result<js::Local> deserialize(const SerializedValue& serialized, js::RootedVector<MessagePort>& ports) {
  for (const auto& end : serialized.ports)
    ports.push_back(js::make<MessagePort>(GlobalScope::current(), end));
  return Reader(serialized.bytes, serialized, ports).read();
}

Result<std::string> serialize_for_storage(js::Local value) {
  return TRY(Writer(/*is_for_storage=*/true).write(value, {})).bytes;
}

Result<js::Local> deserialize_from_storage(std::string_view bytes) { return Reader(bytes, {}, {}).read(); }

Result<js::Local> clone_value(js::Local value, TransferList transfer) {
  const SerializedValue serialized = TRY(serialize(value, transfer));
  js::RootedVector<MessagePort> ports;
  return deserialize(serialized, ports);
}

Result<js::Local> structured_clone(GlobalScope&, js::Local value, const StructuredSerializeOptions& options) {
  return clone_value(value, options.transfer);
}

}  // namespace skiff::web
