#pragma once

#include <optional>
#include <variant>

#include "engine/js/from_js.h"

namespace skiff::web {

class CryptoKey;

using AlgorithmIdentifier = std::variant<v8::Local<v8::Object>, std::string>;

// An algorithm as script gave it. Reading a member may run script.
// https://w3c.github.io/webcrypto/#algorithm-normalization-normalize-an-algorithm
class GivenAlgorithm {
 public:
  static Result<GivenAlgorithm> read(const AlgorithmIdentifier& given,
                                     std::initializer_list<std::string_view> supported);

  // Without a fallback, the member is required.
  Result<std::string> bytes(std::string_view member, std::optional<std::string> fallback = {}) const;
  Result<uint32_t> number(std::string_view member, std::optional<uint32_t> fallback = {}) const;
  Result<std::string> hash() const;
  Result<std::string> text(std::string_view member) const;
  Result<const CryptoKey*> key(std::string_view member) const;

  // As the standard spells it.
  std::string name;

 private:
  Result<js::Local> get(std::string_view member, bool is_required) const;

  v8::Local<v8::Object> object_;
};

}  // namespace skiff::web
