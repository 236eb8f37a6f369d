#pragma once

#include "engine/js/wrappable.h"

// https://html.spec.whatwg.org/#serializable-objects
namespace skiff::web {

// Profiles hold these numbers and the fields after them, so a changed layout needs a new tag.
enum class SerialTag : uint32_t {
  Port = 1,
  Blob = 2,
  File = 3,
  FileList = 4,
  DomException = 5,
  SecretKey = 6,
  Rect = 7,
  Point = 8,
  AsymmetricKey = 9
};

// The tag and the fields. False if the interface is not serializable.
bool write_platform_object(v8::ValueSerializer& serializer, js::Wrappable& object);
// Null if the fields are damaged.
js::Wrappable* read_platform_object(v8::ValueDeserializer& deserializer, SerialTag tag);

}  // namespace skiff::web
