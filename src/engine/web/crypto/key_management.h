#pragma once

#include "engine/web/crypto/algorithm.h"
#include "engine/web/crypto/crypto_key.h"

// Making and exporting keys. https://w3c.github.io/webcrypto/#subtlecrypto-interface-methods
namespace skiff::web {

class SubtleCrypto;
struct JsonWebKey;

using KeyUsages = std::vector<std::string>;

Result<js::Promise*> generate_key(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm,
                                  bool extractable, const KeyUsages& usages);
Result<js::Promise*> import_key(SubtleCrypto& subtle, std::string_view format,
                                const std::variant<js::BufferSource, JsonWebKey>& key_data,
                                const AlgorithmIdentifier& algorithm, bool extractable,
                                const KeyUsages& usages);
Result<js::Promise*> export_key(SubtleCrypto& subtle, std::string_view format, const CryptoKey& key);
Result<js::Promise*> derive_key(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm,
                                const CryptoKey& base, const AlgorithmIdentifier& type, bool extractable,
                                const KeyUsages& usages);
Result<js::Promise*> wrap_key(SubtleCrypto& subtle, std::string_view format, const CryptoKey& key,
                              const CryptoKey& wrapping_key, const AlgorithmIdentifier& algorithm);
Result<js::Promise*> unwrap_key(SubtleCrypto& subtle, std::string_view format,
                                const js::BufferSource& wrapped, const CryptoKey& unwrapping_key,
                                const AlgorithmIdentifier& algorithm, const AlgorithmIdentifier& type,
                                bool extractable, const KeyUsages& usages);

}  // namespace skiff::web
