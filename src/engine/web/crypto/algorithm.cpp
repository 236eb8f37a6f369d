#include "engine/web/crypto/algorithm.h"

#include "base/strings.h"
#include "engine/web/crypto/crypto_key.h"

namespace skiff::web {

Result<GivenAlgorithm> GivenAlgorithm::read(const AlgorithmIdentifier& given,
                                            std::initializer_list<std::string_view> supported) {
  GivenAlgorithm algorithm;
  if (const auto* object = std::get_if<0>(&given)) algorithm.object_ = *object;
  const std::string name = given.index() == 0
                               ? TRY(js::to_string(TRY(algorithm.get("name", /*is_required=*/true))))
                               : std::get<1>(given);
  const auto* known =
      std::ranges::find_if(supported, [&name](auto each) { return equals_ignoring_case(each, name); });
  if (known == supported.end())
    return fail(DomError::NotSupported, concat('"', name, "\" is not one of ", join(supported, ", "), '.'));
  algorithm.name = *known;
  return algorithm;
}

Result<js::Local> GivenAlgorithm::get(std::string_view member, bool is_required) const {
  const js::Local value =
      object_.IsEmpty() ? js::to_js(std::monostate()) : TRY(js::get_property(object_, member));
  if (is_required && value->IsUndefined())
    return fail(JsError::Type, concat("The algorithm has no ", member, '.'));
  return value;
}

Result<std::string> GivenAlgorithm::bytes(std::string_view member,
                                          std::optional<std::string> fallback) const {
  const js::Local value = TRY(get(member, !fallback));
  if (value->IsUndefined()) return std::move(*fallback);
  if (!value->IsArrayBuffer() && !value->IsArrayBufferView())
    return fail(JsError::Type, concat("The algorithm's ", member, " is not a BufferSource."));
  return std::string(js::BufferSource{value.As<v8::Object>()}.bytes());
}

Result<uint32_t> GivenAlgorithm::number(std::string_view member, std::optional<uint32_t> fallback) const {
  const js::Local value = TRY(get(member, !fallback));
  if (value->IsUndefined()) return *fallback;
  const double number = TRY(js::to_number(value));
  if (!(number >= 0 && number <= UINT32_MAX))
    return fail(JsError::Type, concat("The algorithm's ", member, " is out of range."));
  return static_cast<uint32_t>(number);
}

Result<std::string> GivenAlgorithm::text(std::string_view member) const {
  return js::to_string(TRY(get(member, /*is_required=*/true)));
}

Result<const CryptoKey*> GivenAlgorithm::key(std::string_view member) const {
  if (const CryptoKey* found = js::unwrap_as<CryptoKey>(TRY(get(member, /*is_required=*/true)))) return found;
  return fail(JsError::Type, concat("The algorithm's ", member, " is not a CryptoKey."));
}

Result<std::string> GivenAlgorithm::hash() const {
  const js::Local value = TRY(get("hash", /*is_required=*/true));
  const AlgorithmIdentifier given =
      value->IsObject() ? AlgorithmIdentifier(value.As<v8::Object>()) : TRY(js::to_string(value));
  return TRY(read(given, {"SHA-1", "SHA-256", "SHA-384", "SHA-512"})).name;
}

}  // namespace skiff::web
