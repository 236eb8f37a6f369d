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

void describe_size(v8::Local<v8::Object> algorithm, const primitives::AsymmetricKey& key) {
  if (key.family().starts_with("P-")) js::define_property(algorithm, "namedCurve", js::to_js(key.family()));
  if (key.family() != "RSA") return;
  const std::string exponent = key.parts(false)["e"];
  js::define_property(algorithm, "modulusLength", js::to_js(key.bits()));
  js::define_property(algorithm, "publicExponent",
                      v8::Uint8Array::New(js::Local(js::to_array_buffer(exponent)).As<v8::ArrayBuffer>(), 0,
                                          exponent.size()));
}

}  // namespace

js::Local CryptoKey::algorithm() {
  if (!algorithm_.empty()) return algorithm_.get();
  const v8::Local<v8::Object> object = object_named(data_.algorithm);
  if (!data_.hash.empty()) js::define_property(object, "hash", object_named(data_.hash));
  if (data_.type == "secret" && !is_one_of(data_.algorithm, {"PBKDF2", "HKDF"}))
    js::define_property(object, "length", js::to_js(data_.material.size() * 8));
  if (data_.type != "secret")
    if (const Result<primitives::AsymmetricKey> key = data_.asymmetric()) describe_size(object, *key);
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
