#pragma once

#include "engine/web/crypto/crypto_key.h"
#include "idl/json_web_key.h"

// A key's material in the formats that script imports and exports.
namespace skiff::web {

// `key` has all but its material. `family` is that of an AsymmetricKey, or empty for a secret key.
Result<void> read_key(CryptoKey::Data& key, const std::string& family, std::string_view format,
                      std::string_view bytes);
Result<void> read_key(CryptoKey::Data& key, const std::string& family, const JsonWebKey& jwk);

Result<std::string> key_bytes(const CryptoKey::Data& key, std::string_view format);
Result<JsonWebKey> key_jwk(const CryptoKey::Data& key);

}  // namespace skiff::web
