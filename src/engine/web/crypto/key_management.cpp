#include "engine/web/crypto/key_management.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/web/crypto/key_formats.h"
#include "engine/web/crypto/key_operations.h"
#include "engine/web/crypto/random.h"

namespace skiff::web {
namespace {

using primitives::AsymmetricKey;
using KeyData = CryptoKey::Data;

constexpr uint32_t max_generated_bits = 1U << 20U;

Result<GivenAlgorithm> read_key_algorithm(const AlgorithmIdentifier& given) {
  return GivenAlgorithm::read(
      given, {"HMAC", "AES-GCM", "AES-CBC", "AES-CTR", "AES-KW", "PBKDF2", "HKDF", "RSASSA-PKCS1-v1_5",
              "RSA-PSS", "RSA-OAEP", "ECDSA", "ECDH", "Ed25519", "X25519"});
}

bool is_aes_size(size_t bits) { return bits == 128 || bits == 192 || bits == 256; }
bool derives(std::string_view algorithm) { return is_one_of(algorithm, {"PBKDF2", "HKDF"}); }

// That of an AsymmetricKey, or empty for a secret key.
Result<std::string> family_of(const GivenAlgorithm& algorithm) {
  if (algorithm.name.starts_with("RSA")) return "RSA";
  if (algorithm.name.ends_with("25519")) return algorithm.name;
  if (!algorithm.name.starts_with("EC")) return "";
  std::string curve = TRY(algorithm.text("namedCurve"));
  if (is_one_of(curve, {"P-256", "P-384", "P-521"})) return curve;
  return fail(DomError::NotSupported, "The curve is not one of P-256, P-384, P-521.");
}

// `type` is empty for both keys of a pair.
std::vector<std::string_view> possible_usages(std::string_view algorithm, std::string_view type) {
  std::vector<std::string_view> usages{"sign", "verify"};
  if (algorithm.starts_with("AES") || algorithm == "RSA-OAEP")
    usages = {"encrypt", "decrypt", "wrapKey", "unwrapKey"};
  if (algorithm == "AES-KW") usages = {"wrapKey", "unwrapKey"};
  if (derives(algorithm) || is_one_of(algorithm, {"ECDH", "X25519"})) usages = {"deriveKey", "deriveBits"};
  std::erase_if(usages, [type](std::string_view usage) {
    return type == (is_one_of(usage, {"encrypt", "verify", "wrapKey"}) ? "private" : "public");
  });
  return usages;
}

Result<void> check_usages(std::string_view algorithm, std::string_view type, const KeyUsages& usages) {
  const std::vector<std::string_view> allowed = possible_usages(algorithm, type);
  if (std::ranges::all_of(usages,
                          [&](const std::string& usage) { return std::ranges::contains(allowed, usage); }))
    return {};
  return fail(DomError::Syntax, concat("The key's usages must be some of: ", join(allowed, ", "), '.'));
}

// All but the material. It takes those usages that suit its type.
Result<KeyData> describe_key(const GivenAlgorithm& algorithm, std::string type, bool extractable,
                             const KeyUsages& usages) {
  KeyData key{.algorithm = algorithm.name, .is_extractable = extractable, .type = std::move(type)};
  if (key.algorithm == "HMAC" || key.algorithm.starts_with("RSA")) key.hash = TRY(algorithm.hash());
  if (extractable && derives(key.algorithm))
    return fail(DomError::Syntax, "Such a key cannot be extractable.");
  std::vector<std::string_view> ordered = possible_usages(key.algorithm, key.type);
  std::erase_if(ordered, [&usages](std::string_view usage) { return !std::ranges::contains(usages, usage); });
  key.usages = join(ordered, " ");
  return key;
}

Result<CryptoKey*> make_key(KeyData key) {
  if (key.usages.empty() && key.type != "public") return fail(DomError::Syntax, "The key needs a usage.");
  return js::make<CryptoKey>(std::move(key));
}

Result<js::Promise*> resolved_key(KeyData key) { return js::resolved_promise(TRY(make_key(std::move(key)))); }

// Of a secret key that is to be generated or derived.
Result<uint32_t> wanted_bits(const GivenAlgorithm& algorithm, const KeyData& key) {
  const bool is_hmac = key.algorithm == "HMAC";
  const uint32_t block_bits = is_one_of(key.hash, {"SHA-384", "SHA-512"}) ? 1024 : 512;
  const uint32_t bits = TRY(algorithm.number("length", is_hmac ? std::optional(block_bits) : std::nullopt));
  if (is_hmac ? bits > 0 && bits % 8 == 0 && bits <= max_generated_bits : is_aes_size(bits)) return bits;
  return fail(DomError::Operation, concat("A key for ", key.algorithm, " cannot have ", bits, " bits."));
}

Result<js::Promise*> generate_pair(const GivenAlgorithm& algorithm, const std::string& family,
                                   bool extractable, const KeyUsages& usages) {
  KeyData private_key = TRY(describe_key(algorithm, "private", extractable, usages));
  TRY(check_usages(algorithm.name, "", usages));
  const AsymmetricKey pair =
      TRY(family == "RSA" ? AsymmetricKey::generate_rsa(TRY(algorithm.number("modulusLength")),
                                                        TRY(algorithm.bytes("publicExponent")))
                          : AsymmetricKey::generate_on(family));
  KeyData public_key = TRY(describe_key(algorithm, "public", true, usages));
  private_key.material = pair.der(true);
  public_key.material = pair.der(false);
  const v8::Local<v8::Object> both = v8::Object::New(js::isolate());
  js::define_property(both, "privateKey", js::to_js(TRY(make_key(std::move(private_key)))));
  js::define_property(both, "publicKey", js::to_js(TRY(make_key(std::move(public_key)))));
  return js::resolved_promise(js::Local(both));
}

// From `jwk`, or else from `bytes`.
Result<js::Promise*> import(const GivenAlgorithm& algorithm, std::string_view format, const JsonWebKey* jwk,
                            std::string_view bytes, bool extractable, const KeyUsages& usages) {
  const std::string family = TRY(family_of(algorithm));
  const char* half = format == "pkcs8" || (jwk && jwk->d) ? "private" : "public";
  KeyData key = TRY(describe_key(algorithm, family.empty() ? "secret" : half, extractable, usages));
  TRY(check_usages(key.algorithm, key.type, usages));
  TRY(jwk ? read_key(key, family, *jwk) : read_key(key, family, format, bytes));
  const size_t bits = key.material.size() * 8;
  if (key.algorithm == "HMAC" ? bits == 0 || TRY(algorithm.number("length", bits)) != bits
                              : key.algorithm.starts_with("AES") && !is_aes_size(bits))
    return fail(DomError::Data, concat("This key for ", key.algorithm, " cannot have ", bits, " bits."));
  return resolved_key(std::move(key));
}

Result<void> check_extractable(const CryptoKey& key) {
  if (key.extractable()) return {};
  return fail(DomError::InvalidAccess, "The key is not extractable.");
}

}  // namespace

Result<js::Promise*> generate_key(SubtleCrypto&, const AlgorithmIdentifier& given, bool extractable,
                                  const KeyUsages& usages) {
  const GivenAlgorithm algorithm = TRY(read_key_algorithm(given));
  if (derives(algorithm.name)) return fail(DomError::NotSupported, "Such a key can only be imported.");
  if (const std::string family = TRY(family_of(algorithm)); !family.empty())
    return generate_pair(algorithm, family, extractable, usages);
  KeyData key = TRY(describe_key(algorithm, "secret", extractable, usages));
  TRY(check_usages(key.algorithm, key.type, usages));
  key.material.resize(TRY(wanted_bits(algorithm, key)) / 8);
  fill_with_random_bytes(key.material);
  return resolved_key(std::move(key));
}

Result<js::Promise*> derive_key(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& base,
                                const AlgorithmIdentifier& type, bool extractable, const KeyUsages& usages) {
  const auto wanted =
      TRY(GivenAlgorithm::read(type, {"HMAC", "AES-GCM", "AES-CBC", "AES-CTR", "AES-KW", "PBKDF2", "HKDF"}));
  KeyData key = TRY(describe_key(wanted, "secret", extractable, usages));
  const auto bits = derives(key.algorithm) ? std::nullopt : std::optional(TRY(wanted_bits(wanted, key)));
  key.material = TRY(derive(algorithm, base, "deriveKey", bits));
  TRY(check_usages(key.algorithm, key.type, usages));
  return resolved_key(std::move(key));
}

Result<js::Promise*> import_key(SubtleCrypto&, std::string_view format,
                                const std::variant<js::BufferSource, JsonWebKey>& key_data,
                                const AlgorithmIdentifier& given, bool extractable, const KeyUsages& usages) {
  const GivenAlgorithm algorithm = TRY(read_key_algorithm(given));
  const auto* jwk = std::get_if<JsonWebKey>(&key_data);
  if ((format == "jwk") != (jwk != nullptr))
    return fail(JsError::Type, "The key data does not suit the format.");
  return import(algorithm, format, jwk, std::string(jwk ? "" : std::get<js::BufferSource>(key_data).bytes()),
                extractable, usages);
}

Result<js::Promise*> export_key(SubtleCrypto&, std::string_view format, const CryptoKey& key) {
  TRY(check_extractable(key));
  if (format == "jwk") return js::resolved_promise(TRY(key_jwk(key.data())));
  return js::resolved_promise(js::to_array_buffer(TRY(key_bytes(key.data(), format))));
}

Result<js::Promise*> wrap_key(SubtleCrypto&, std::string_view format, const CryptoKey& key,
                              const CryptoKey& wrapping_key, const AlgorithmIdentifier& algorithm) {
  TRY(check_extractable(key));
  const std::string bytes = format == "jwk" ? js::to_text(TRY(js::checked(v8::JSON::Stringify(
                                                  js::current_context(), TRY(key_jwk(key.data())).to_js()))))
                                            : TRY(key_bytes(key.data(), format));
  return js::resolved_promise(js::to_array_buffer(
      TRY(run_cipher(algorithm, wrapping_key, "wrapKey", [&] { return std::string_view(bytes); }))));
}

Result<js::Promise*> unwrap_key(SubtleCrypto&, std::string_view format, const js::BufferSource& wrapped,
                                const CryptoKey& unwrapping_key, const AlgorithmIdentifier& algorithm,
                                const AlgorithmIdentifier& type, bool extractable, const KeyUsages& usages) {
  const GivenAlgorithm wanted = TRY(read_key_algorithm(type));
  const std::string bytes =
      TRY(run_cipher(algorithm, unwrapping_key, "unwrapKey", [&] { return wrapped.bytes(); }));
  if (format != "jwk") return import(wanted, format, nullptr, bytes, extractable, usages);
  JsonWebKey jwk;
  if (!JsonWebKey::convert(TRY(js::checked(v8::JSON::Parse(js::current_context(), js::to_js_string(bytes)))),
                           jwk))
    return fail(JsError::Pending, {});
  return import(wanted, format, &jwk, {}, extractable, usages);
}

}  // namespace skiff::web
