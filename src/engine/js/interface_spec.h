#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/js/to_js.h"

// The tables that the bindings generator fills.
namespace skiff::js {

using CallInfo = v8::FunctionCallbackInfo<v8::Value>;

// Kinds of global object, as bits of an exposure set.
enum GlobalKind : uint8_t { InWindow = 1, InWorker = 2, Everywhere = InWindow | InWorker };

struct MemberSpec {
  enum class Kind : uint8_t { Attribute, Operation, Constant, Constructor };
  enum Flag : uint8_t {
    Static = 1,
    Unforgeable = 2,
    Unscopable = 4,
    CrossOriginGet = 8,
    CrossOriginSet = 16
  };

  const InterfaceSpec* owner;
  const char* name;
  Kind kind;
  uint8_t flags = 0;
  uint8_t exposure = Everywhere;
  // The getter, the operation or the constructor.
  v8::FunctionCallback call = nullptr;
  v8::FunctionCallback setter = nullptr;
  // A constant's value, or a function's length.
  double number = 0;
  // For callbacks that many members share: a content attribute, an event type or a [PutForwards] name.
  const char* detail = nullptr;
};

// Indexed and named properties. Setters return false once they have thrown.
// https://webidl.spec.whatwg.org/#js-legacy-platform-objects
struct PropertyHooks {
  uint32_t (*length)(Wrappable&) = nullptr;
  Local (*item)(Wrappable&, uint32_t index) = nullptr;
  bool (*set_item)(Wrappable&, uint32_t index, Local value) = nullptr;
  std::vector<std::string> (*names)(Wrappable&) = nullptr;
  // Empty when the name is not supported.
  Local (*named_item)(Wrappable&, const std::string& name) = nullptr;
  bool (*set_named_item)(Wrappable&, const std::string& name, Local value) = nullptr;
  bool (*delete_named_item)(Wrappable&, const std::string& name) = nullptr;
};

struct InterfaceSpec {
  enum Flag : uint16_t {
    Global = 1,
    Namespace = 2,
    NoInterfaceObject = 4,
    ValueIterable = 8,
    OverrideBuiltIns = 16,
    UnenumerableNames = 32,
    ChecksAccess = 64,
    ErrorPrototype = 128,
    IteratorPrototype = 256,
    SetsKnownNamesOnly = 512,
  };

  const char* name;
  const InterfaceSpec* parent = nullptr;
  uint16_t flags = 0;
  uint8_t exposure = Everywhere;
  std::span<const MemberSpec> members;
  const PropertyHooks* hooks = nullptr;
  // For iterable<K, V>: reads one entry, or returns false past the end.
  bool (*entry_at)(Wrappable&, size_t index, Local& key, Local& value) = nullptr;
  const InterfaceSpec* iterator = nullptr;
  // [LegacyWindowAlias], separated by spaces.
  const char* aliases = "";

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// Interfaces written in JavaScript. The source is a function from `natives` to an object of exports.
struct ScriptSpec {
  const char* file;
  std::string_view source;
  // The exports that become globals, separated by spaces.
  const char* globals;
  v8::Local<v8::Object> (*natives)() = nullptr;
};

// Callbacks find their row of a table through V8's data slot.
v8::Local<v8::Value> to_callback_data(const void* row);
template <class Row>
const Row& from_callback_data(v8::Local<v8::Value> data) {
  return *static_cast<const Row*>(data.As<v8::External>()->Value(v8::kExternalPointerTypeTagDefault));
}

}  // namespace skiff::js
