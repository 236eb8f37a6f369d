#pragma once

#include "engine/web/crypto/algorithm.h"
#include "engine/web/crypto/crypto_key.h"

// Using keys. https://w3c.github.io/webcrypto/#subtlecrypto-interface-methods
namespace skiff::web {

class SubtleCrypto;

Result<js::Promise*> encrypt(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                             const js::BufferSource& data);
Result<js::Promise*> decrypt(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                             const js::BufferSource& data);
Result<js::Promise*> sign(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                          const js::BufferSource& data);
Result<js::Promise*> verify(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                            const js::BufferSource& signature, const js::BufferSource& data);
Result<js::Promise*> derive_bits(SubtleCrypto& subtle, const AlgorithmIdentifier& algorithm,
                                 const CryptoKey& key, std::optional<uint32_t> bits);

// `usage` says which way. The data is asked for last, because reading the algorithm may run script that
// changes it.
Result<std::string> run_cipher(const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                               std::string_view usage, const std::function<std::string_view()>& data);
Result<std::string> derive(const AlgorithmIdentifier& algorithm, const CryptoKey& key, std::string_view usage,
                           std::optional<uint32_t> bits);

}  // namespace skiff::web
