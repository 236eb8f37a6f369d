#include "engine/web/crypto/key_management.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/web/crypto/key_operations.h"
#include "engine/web/crypto/random.h"
#include "idl/json_web_key.h"

namespace skiff::web {
namespace {

using KeyData = CryptoKey::Data;

constexpr uint32_t max_generated_bits = 1U << 20U;

bool is_aes_size(size_t bits) { return bits == 128 || bits == 192 || bits == 256; }
bool derives(std::string_view algorithm) { return is_one_of(algorithm, {"PBKDF2", "HKDF"}); }

// All but the secret.
Result<KeyData> describe_key(const GivenAlgorithm& algorithm, bool extractable, const KeyUsages& usages) {
  KeyData key{.algorithm = algorithm.name, .is_extractable = extractable};
  if (key.algorithm == "HMAC") key.hash = TRY(algorithm.hash());
  const std::string_view allowed = key.algorithm == "HMAC"  ? "sign verify"
                                   : derives(key.algorithm) ? "deriveKey deriveBits"
                                                            : "encrypt decrypt wrapKey unwrapKey";
  if (usages.empty() ||
      !std::ranges::all_of(usages, [allowed](auto& usage) { return has_token(allowed, usage); }))
    return fail(DomError::Syntax, concat("The key's usages must be some of: ", allowed, '.'));
  if (extractable && derives(key.algorithm))
    return fail(DomError::Syntax, "Such a key cannot be extractable.");
  std::vector<std::string_view> ordered = split_on_whitespace(allowed);
  std::erase_if(ordered, [&usages](std::string_view usage) { return !std::ranges::contains(usages, usage); });
  key.usages = join(ordered, " ");
  return key;
}

// A key that is to be generated or derived, with a secret of the right size.
Result<KeyData> describe_new_key(const AlgorithmIdentifier& given, bool extractable,
                                 const KeyUsages& usages) {
  const auto algorithm = TRY(GivenAlgorithm::read(given, {"HMAC", "AES-GCM", "AES-CBC", "AES-CTR"}));
  KeyData key = TRY(describe_key(algorithm, extractable, usages));
  const bool is_hmac = key.algorithm == "HMAC";
  const uint32_t block_bits = is_one_of(key.hash, {"SHA-384", "SHA-512"}) ? 1024 : 512;
  const uint32_t bits = TRY(algorithm.number("length", is_hmac ? std::optional(block_bits) : std::nullopt));
  if (is_hmac ? bits == 0 || bits % 8 != 0 || bits > max_generated_bits : !is_aes_size(bits))
    return fail(DomError::Operation, concat("A key for ", key.algorithm, " cannot have ", bits, " bits."));
  key.secret.resize(bits / 8);
  return key;
}

// https://w3c.github.io/webcrypto/#jwk-mapping-alg
std::string jwk_algorithm(const KeyData& key) {
  if (key.algorithm == "HMAC") return concat("HS", key.hash.substr(4));
  return concat('A', key.secret.size() * 8, key.algorithm.substr(4));
}

Result<void> read_jwk(const JsonWebKey& jwk, KeyData& key) {
  const auto secret = base64_decode(replace_all(replace_all(jwk.k.value_or("?"), "-", "+"), "_", "/"));
  if (jwk.kty != "oct" || !secret)
    return fail(DomError::Data, "The JWK needs the kty \"oct\" and a valid k.");
  key.secret = *secret;
  const auto is_allowed = [&jwk](std::string_view usage) {
    return !jwk.key_ops || std::ranges::contains(*jwk.key_ops, usage);
  };
  if ((jwk.alg && *jwk.alg != jwk_algorithm(key)) ||
      (jwk.use && *jwk.use != (key.hash.empty() ? "enc" : "sig")) ||
      (jwk.ext == false && key.is_extractable) ||
      !std::ranges::all_of(split_on_whitespace(key.usages), is_allowed))
    return fail(DomError::Data, "The JWK's alg, use, ext or key_ops does not allow this key.");
  return {};
}

js::Promise* resolved_key(KeyData key) { return js::resolved_promise(js::make<CryptoKey>(std::move(key))); }

}  // namespace

Result<js::Promise*> generate_key(SubtleCrypto&, const AlgorithmIdentifier& algorithm, bool extractable,
                                  const KeyUsages& usages) {
  KeyData key = TRY(describe_new_key(algorithm, extractable, usages));
  fill_with_random_bytes(key.secret);
  return resolved_key(std::move(key));
}

Result<js::Promise*> derive_key(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& base,
                                const AlgorithmIdentifier& type, bool extractable, const KeyUsages& usages) {
  KeyData key = TRY(describe_new_key(type, extractable, usages));
  key.secret = TRY(derive(algorithm, base, "deriveKey", key.secret.size() * 8));
  return resolved_key(std::move(key));
}

Result<js::Promise*> import_key(SubtleCrypto&, std::string_view format,
                                const std::variant<js::BufferSource, JsonWebKey>& key_data,
                                const AlgorithmIdentifier& given, bool extractable, const KeyUsages& usages) {
  const auto algorithm =
      TRY(GivenAlgorithm::read(given, {"HMAC", "AES-GCM", "AES-CBC", "AES-CTR", "PBKDF2", "HKDF"}));
  const auto* jwk = std::get_if<JsonWebKey>(&key_data);
  if ((format == "jwk") != (jwk != nullptr))
    return fail(JsError::Type, "The key data does not suit the format.");
  KeyData key = TRY(describe_key(algorithm, extractable, usages));
  if (format != "raw" && (!jwk || derives(key.algorithm)))
    return fail(DomError::NotSupported, concat("A key for ", key.algorithm, " has no format ", format, '.'));
  if (jwk)
    TRY(read_jwk(*jwk, key));
  else
    key.secret = std::get<js::BufferSource>(key_data).bytes();
  const size_t bits = key.secret.size() * 8;
  if (key.algorithm == "HMAC" ? bits == 0 || TRY(algorithm.number("length", bits)) != bits
                              : !derives(key.algorithm) && !is_aes_size(bits))
    return fail(DomError::Data, concat("This key for ", key.algorithm, " cannot have ", bits, " bits."));
  return resolved_key(std::move(key));
}

Result<js::Promise*> export_key(SubtleCrypto&, std::string_view format, const CryptoKey& exported) {
  const KeyData& key = exported.data();
  if (!key.is_extractable) return fail(DomError::InvalidAccess, "The key is not extractable.");
  if (format == "raw") return js::resolved_promise(js::to_array_buffer(key.secret));
  if (format != "jwk")
    return fail(DomError::NotSupported, concat("A secret key has no format ", format, '.'));
  JsonWebKey jwk;
  jwk.kty = "oct";
  jwk.alg = jwk_algorithm(key);
  jwk.ext = true;
  jwk.k = replace_all(replace_all(replace_all(base64_encode(key.secret), "+", "-"), "/", "_"), "=", "");
  const std::vector<std::string_view> usages = split_on_whitespace(key.usages);
  jwk.key_ops.emplace(usages.begin(), usages.end());
  return js::resolved_promise(jwk);
}

}  // namespace skiff::web
