#include "engine/web/crypto/key_formats.h"

#include "base/strings.h"

namespace skiff::web {
namespace {

using primitives::AsymmetricKey;
using KeyData = CryptoKey::Data;

constexpr auto jwk_numbers =
    std::to_array<std::pair<std::string_view, std::optional<std::string> JsonWebKey::*>>(
        {{"k", &JsonWebKey::k},
         {"n", &JsonWebKey::n},
         {"e", &JsonWebKey::e},
         {"d", &JsonWebKey::d},
         {"p", &JsonWebKey::p},
         {"q", &JsonWebKey::q},
         {"dp", &JsonWebKey::dp},
         {"dq", &JsonWebKey::dq},
         {"qi", &JsonWebKey::qi},
         {"x", &JsonWebKey::x},
         {"y", &JsonWebKey::y}});

std::unexpected<Error> no_format(const KeyData& key, std::string_view format) {
  return fail(DomError::NotSupported, concat("A key for ", key.algorithm, " has no format ", format, '.'));
}

std::string_view jwk_type(std::string_view family) {
  if (family.empty()) return "oct";
  if (family == "RSA") return "RSA";
  return family.starts_with("P-") ? "EC" : "OKP";
}

// Empty where a JWK names none. https://w3c.github.io/webcrypto/#jwk-mapping-alg
std::string jwk_algorithm(const KeyData& key) {
  const std::string bits = key.hash.empty() ? "" : key.hash.substr(4);
  if (key.algorithm == "HMAC") return "HS" + bits;
  if (key.algorithm == "RSASSA-PKCS1-v1_5") return "RS" + bits;
  if (key.algorithm == "RSA-PSS") return "PS" + bits;
  if (key.algorithm == "RSA-OAEP") return bits == "1" ? "RSA-OAEP" : "RSA-OAEP-" + bits;
  if (key.algorithm == "Ed25519") return "Ed25519";
  return key.type == "secret" ? concat('A', key.material.size() * 8, key.algorithm.substr(4)) : "";
}

bool allows_algorithm(const JsonWebKey& jwk, const KeyData& key, const std::string& family) {
  if (!jwk.alg || is_one_of(key.algorithm, {"ECDH", "X25519"})) return true;
  if (key.algorithm == "ECDSA") return *jwk.alg == (family == "P-521" ? "ES512" : "ES" + family.substr(2));
  return *jwk.alg == jwk_algorithm(key) || (family == "Ed25519" && *jwk.alg == "EdDSA");
}

}  // namespace

Result<void> read_key(KeyData& key, const std::string& family, std::string_view format,
                      std::string_view bytes) {
  const bool is_der = is_one_of(format, {"spki", "pkcs8"});
  if (is_der ? family.empty() : format != "raw" || family == "RSA") return no_format(key, format);
  key.material = bytes;
  if (family.empty()) return {};
  const AsymmetricKey read = TRY(is_der ? AsymmetricKey::from_der(bytes, format == "pkcs8")
                                        : AsymmetricKey::from_point(family, bytes));
  if (read.family() != family)
    return fail(DomError::Data, concat("The key is not of the kind ", family, '.'));
  key.material = read.der(format == "pkcs8");
  return {};
}

Result<void> read_key(KeyData& key, const std::string& family, const JsonWebKey& jwk) {
  if (is_one_of(key.algorithm, {"PBKDF2", "HKDF"})) return no_format(key, "jwk");
  if (jwk.kty != jwk_type(family) || (!family.empty() && family != "RSA" && jwk.crv != family))
    return fail(DomError::Data, concat("The JWK's kty or crv is not that of a key for ", key.algorithm, '.'));
  AsymmetricKey::Parts parts;
  for (const auto& [name, member] : jwk_numbers) {
    if (!(jwk.*member)) continue;
    const auto bytes = base64_decode(replace_all(replace_all(*(jwk.*member), "-", "+"), "_", "/"));
    if (!bytes) return fail(DomError::Data, concat("The JWK's ", name, " is not base64url."));
    parts.emplace(name, *bytes);
  }
  key.material =
      family.empty() ? parts["k"] : TRY(AsymmetricKey::from_parts(family, parts)).der(key.type == "private");

  const auto is_allowed = [&jwk](std::string_view usage) {
    return !jwk.key_ops || std::ranges::contains(*jwk.key_ops, usage);
  };
  const bool signs = has_token(key.usages, "sign") || has_token(key.usages, "verify");
  if (!allows_algorithm(jwk, key, family) ||
      (jwk.use && !key.usages.empty() && *jwk.use != (signs ? "sig" : "enc")) ||
      (jwk.ext == false && key.is_extractable) ||
      !std::ranges::all_of(split_on_whitespace(key.usages), is_allowed))
    return fail(DomError::Data, "The JWK's alg, use, ext or key_ops does not allow this key.");
  return {};
}

Result<std::string> key_bytes(const KeyData& key, std::string_view format) {
  if (key.type == "secret"
          ? format != "raw"
          : !is_one_of(format, {"spki", "pkcs8"}) && (format != "raw" || key.algorithm.starts_with("RSA")))
    return no_format(key, format);
  if ((format == "pkcs8") != (key.type == "private"))
    return fail(DomError::InvalidAccess, concat("A ", key.type, " key cannot be exported as ", format, '.'));
  return key.type == "public" && format == "raw" ? TRY(key.asymmetric()).point() : key.material;
}

Result<JsonWebKey> key_jwk(const KeyData& key) {
  AsymmetricKey::Parts parts{{"k", key.material}};
  std::string family;
  if (key.type != "secret") {
    const AsymmetricKey pair = TRY(key.asymmetric());
    parts = pair.parts(key.type == "private");
    family = pair.family();
  }
  JsonWebKey jwk;
  jwk.kty = jwk_type(family);
  jwk.ext = true;
  if (!family.empty() && family != "RSA") jwk.crv = family;
  if (std::string name = jwk_algorithm(key); !name.empty()) jwk.alg = std::move(name);
  for (const auto& [name, member] : jwk_numbers)
    if (const auto part = parts.find(name); part != parts.end())
      jwk.*member =
          replace_all(replace_all(replace_all(base64_encode(part->second), "+", "-"), "/", "_"), "=", "");
  const std::vector<std::string_view> usages = split_on_whitespace(key.usages);
  jwk.key_ops.emplace(usages.begin(), usages.end());
  return jwk;
}

}  // namespace skiff::web
