#include "engine/web/crypto/crypto_key.h"

#include "base/strings.h"
#include "engine/js/from_js.h"

namespace skiff::web {
namespace {

v8::Local<v8::Object> object_named(std::string_view name) {
  const v8::Local<v8::Object> object = v8::Object::New(js::isolate());
  js::define_property(object, "name", js::to_js(name));
  return object;
}

}  // namespace

js::Local CryptoKey::algorithm() {
  if (!algorithm_.empty()) return algorithm_.get();
  const v8::Local<v8::Object> object = object_named(data_.algorithm);
  if (!data_.hash.empty()) js::define_property(object, "hash", object_named(data_.hash));
  if (!is_one_of(data_.algorithm, {"PBKDF2", "HKDF"}))
    js::define_property(object, "length", js::to_js(data_.secret.size() * 8));
  algorithm_.set(object);
  return object;
}

js::Local CryptoKey::usages() {
  if (usages_.empty()) usages_.set(js::to_js(split_on_whitespace(data_.usages)));
  return usages_.get();
}

void CryptoKey::Trace(js::Visitor* visitor) const {
  js::trace(visitor, algorithm_, usages_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
