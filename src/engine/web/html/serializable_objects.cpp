#include "engine/web/html/serializable_objects.h"

#include <bit>

#include "engine/web/crypto/crypto_key.h"
#include "engine/web/dom/dom_exception.h"
#include "engine/web/file/blob.h"
#include "engine/web/file/file_list.h"
#include "engine/web/geometry/dom_point.h"
#include "engine/web/geometry/dom_rect.h"

namespace skiff::web {
namespace {

class FieldWriter {
 public:
  explicit FieldWriter(v8::ValueSerializer& serializer) : serializer_(serializer) {}

  template <class... Fields>
  void write(const Fields&... fields) {
    (write_one(fields), ...);
  }

 private:
  void write_one(SerialTag tag) { serializer_.WriteUint32(std::to_underlying(tag)); }
  void write_one(uint64_t number) { serializer_.WriteUint64(number); }
  void write_one(const std::array<double, 4>& numbers) {
    for (const double number : numbers) write_one(std::bit_cast<uint64_t>(number));
  }
  void write_one(std::string_view bytes) {
    write_one(bytes.size());
    serializer_.WriteRawBytes(bytes.data(), bytes.size());
  }
  void write_one(const File& file) {
    write(*file.contents(), file.type(), file.name(), file.last_modified());
  }

  v8::ValueSerializer& serializer_;
};

// After a field that is cut short, the rest read as empty.
class FieldReader {
 public:
  explicit FieldReader(v8::ValueDeserializer& deserializer) : deserializer_(deserializer) {}

  js::Wrappable* read(SerialTag tag) {
    js::Wrappable* object = read_object(tag);
    return is_sound_ ? object : nullptr;
  }

 private:
  uint64_t number() {
    uint64_t value = 0;
    is_sound_ = is_sound_ && deserializer_.ReadUint64(&value);
    return value;
  }

  std::string text() {
    const uint64_t size = number();
    const void* bytes = nullptr;
    is_sound_ = is_sound_ && deserializer_.ReadRawBytes(size, &bytes);
    return is_sound_ ? std::string(static_cast<const char*>(bytes), size) : "";
  }

  File* file() {
    // Braces fix the order of evaluation.
    auto [contents, type, name] = std::array{text(), text(), text()};
    return js::make<File>(share_bytes(std::move(contents)), type, std::move(name),
                          static_cast<int64_t>(number()));
  }

  template <class ReadOnly, class Mutable>
  js::Wrappable* geometry() {
    const bool is_mutable = number() != 0;
    const auto [a, b, c, d] =
        std::bit_cast<std::array<double, 4>>(std::array{number(), number(), number(), number()});
    return is_mutable ? js::make<Mutable>(a, b, c, d) : js::make<ReadOnly>(a, b, c, d);
  }

  js::Wrappable* read_object(SerialTag tag) {
    switch (tag) {
      case SerialTag::Blob: {
        auto [contents, type] = std::array{text(), text()};
        return js::make<Blob>(share_bytes(std::move(contents)), type);
      }
      case SerialTag::File: return file();
      case SerialTag::FileList: {
        auto* list = js::make<FileList>();
        for (uint64_t count = number(); count > 0 && is_sound_; --count) list->add(*file());
        return list;
      }
      case SerialTag::DomException: {
        auto [message, name] = std::array{text(), text()};
        return js::make<DOMException>(std::move(message), std::move(name));
      }
      case SerialTag::SecretKey:
        return js::make<CryptoKey>(CryptoKey::Data{text(), text(), text(), text(), number() != 0});
      case SerialTag::AsymmetricKey:
        return js::make<CryptoKey>(CryptoKey::Data{text(), text(), text(), text(), number() != 0, text()});
      case SerialTag::Rect: return geometry<DOMRectReadOnly, DOMRect>();
      case SerialTag::Point: return geometry<DOMPointReadOnly, DOMPoint>();
      default: return nullptr;
    }
  }

  v8::ValueDeserializer& deserializer_;
  bool is_sound_ = true;
};

}  // namespace

bool write_platform_object(v8::ValueSerializer& serializer, js::Wrappable& object) {
  FieldWriter fields(serializer);
  if (const auto* file = js::downcast<File>(&object)) {
    fields.write(SerialTag::File, *file);
  } else if (const auto* blob = js::downcast<Blob>(&object)) {
    fields.write(SerialTag::Blob, *blob->contents(), blob->type());
  } else if (const auto* list = js::downcast<FileList>(&object)) {
    fields.write(SerialTag::FileList, list->length());
    for (uint32_t i = 0; i < list->length(); ++i) fields.write(*list->item(i));
  } else if (const auto* exception = js::downcast<DOMException>(&object)) {
    fields.write(SerialTag::DomException, exception->message(), exception->name());
  } else if (const auto* key = js::downcast<CryptoKey>(&object)) {
    const auto& [algorithm, hash, usages, material, is_extractable, type] = key->data();
    if (type == "secret")
      fields.write(SerialTag::SecretKey, algorithm, hash, usages, material, is_extractable);
    else
      fields.write(SerialTag::AsymmetricKey, algorithm, hash, usages, material, is_extractable, type);
  } else if (const auto* rect = js::downcast<DOMRectReadOnly>(&object)) {
    fields.write(SerialTag::Rect, object.implements(DOMRect::interface_spec),
                 std::array{rect->x(), rect->y(), rect->width(), rect->height()});
  } else if (const auto* point = js::downcast<DOMPointReadOnly>(&object)) {
    fields.write(SerialTag::Point, object.implements(DOMPoint::interface_spec),
                 std::array{point->x(), point->y(), point->z(), point->w()});
  } else {
    return false;
  }
  return true;
}

js::Wrappable* read_platform_object(v8::ValueDeserializer& deserializer, SerialTag tag) {
  return FieldReader(deserializer).read(tag);
}

}  // namespace skiff::web
