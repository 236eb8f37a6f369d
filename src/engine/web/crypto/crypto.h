#pragma once

#include "engine/js/from_js.h"

namespace skiff::web {

class GlobalScope;

// https://w3c.github.io/webcrypto/#subtlecrypto-interface
class SubtleCrypto final : public js::Wrappable {
  SKIFF_INTERFACE(SubtleCrypto);

 public:
  static Result<js::Promise*> digest(const std::variant<v8::Local<v8::Object>, std::string>& algorithm,
                                     const js::BufferSource& data);
};

// https://w3c.github.io/webcrypto/#crypto-interface
class Crypto final : public js::Wrappable {
  SKIFF_INTERFACE(Crypto);

 public:
  SubtleCrypto& subtle() const { return *subtle_; }
  static Result<js::BufferSource> get_random_values(const js::BufferSource& array);
  static std::string random_uuid();

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<SubtleCrypto> subtle_ = js::make<SubtleCrypto>();
};

Crypto& crypto(GlobalScope& global);

}  // namespace skiff::web
