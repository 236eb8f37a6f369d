#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/js/to_js.h"

// https://html.spec.whatwg.org/#safe-passing-of-structured-data
namespace skiff::web {

class GlobalScope;
class MessagePort;
class PortEnd;
struct StructuredSerializeOptions;

using TransferList = std::span<const v8::Local<v8::Object>>;

// It belongs to no realm, and may move between threads.
struct SerializedValue {
  std::string bytes;
  std::vector<std::shared_ptr<v8::BackingStore>> buffers;
  std::vector<std::shared_ptr<PortEnd>> ports;
  std::vector<v8::CompiledWasmModule> modules;
};

Result<SerializedValue> serialize(js::Local value, TransferList transfer = {});
// Into the running realm. `ports` receives those that were transferred.
Result<js::Local> deserialize(const SerializedValue& serialized, js::RootedVector<MessagePort>& ports);

// The bytes stand alone, and later releases can read them.
Result<std::string> serialize_for_storage(js::Local value);
// Into the running realm.
Result<js::Local> deserialize_from_storage(std::string_view bytes);

Result<js::Local> clone_value(js::Local value, TransferList transfer = {});
Result<js::Local> structured_clone(GlobalScope& global, js::Local value,
                                   const StructuredSerializeOptions& options);

}  // namespace skiff::web
