#include "engine/web/crypto/key_operations.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/web/crypto/primitives.h"

namespace skiff::web {
namespace {

constexpr size_t block_bytes = 16;

Result<void> check_use(const CryptoKey& key, const GivenAlgorithm& algorithm, std::string_view usage) {
  if (key.data().algorithm == algorithm.name && has_token(key.data().usages, usage)) return {};
  return fail(DomError::InvalidAccess, concat("The key may not ", usage, " with ", algorithm.name, '.'));
}

// OpenSSL counts with the whole block, where only its last `bits` may change; so the data is cut where they
// wrap.
Result<std::string> run_counter_mode(primitives::Cipher cipher, uint32_t bits, std::string_view data) {
  using Block = unsigned __int128;
  if (bits == 0 || bits > 128)
    return fail(DomError::Operation, "The counter's length must be from 1 to 128.");
  Block block = 0;
  for (const unsigned char byte : cipher.iv) block = (block << 8U) | byte;
  const Block mask = ~Block{0} >> (128 - bits);
  const size_t last_block = data.empty() ? 0 : (data.size() - 1) / block_bytes;
  if (last_block > mask) return fail(DomError::Operation, "The counter would repeat.");
  const Block steps_left = mask - (block & mask);
  if (last_block <= steps_left) return primitives::aes(cipher, true, data);

  const size_t cut = static_cast<size_t>(steps_left + 1) * block_bytes;
  const std::string before = TRY(primitives::aes(cipher, true, data.substr(0, cut)));
  for (size_t i = 0; i < block_bytes; ++i)
    cipher.iv[i] = static_cast<char>((block & ~mask) >> (120 - (8 * i)));
  return before + TRY(primitives::aes(cipher, true, data.substr(cut)));
}

Result<js::Promise*> run_cipher(const AlgorithmIdentifier& given, const CryptoKey& key, bool encrypts,
                                const js::BufferSource& data) {
  const auto algorithm = TRY(GivenAlgorithm::read(given, {"AES-GCM", "AES-CBC", "AES-CTR"}));
  const std::string_view mode = std::string_view(algorithm.name).substr(4);
  primitives::Cipher cipher{mode, key.data().secret, TRY(algorithm.bytes(mode == "CTR" ? "counter" : "iv"))};
  TRY(check_use(key, algorithm, encrypts ? "encrypt" : "decrypt"));
  if (mode == "GCM") {
    cipher.additional_data = TRY(algorithm.bytes("additionalData", ""));
    const uint32_t tag_bits = TRY(algorithm.number("tagLength", 128));
    if (!std::ranges::contains(std::array{32U, 64U, 96U, 104U, 112U, 120U, 128U}, tag_bits))
      return fail(DomError::Operation, concat("A tag cannot have ", tag_bits, " bits."));
    cipher.tag_bytes = tag_bits / 8;
  } else if (cipher.iv.size() != block_bytes) {
    return fail(DomError::Operation, "The iv or counter must have 16 bytes.");
  }
  const uint32_t counter_bits = mode == "CTR" ? TRY(algorithm.number("length")) : 0;
  return js::resolved_promise(
      js::to_array_buffer(TRY(mode == "CTR" ? run_counter_mode(cipher, counter_bits, data.bytes())
                                            : primitives::aes(cipher, encrypts, data.bytes()))));
}

Result<std::string> authenticate(const AlgorithmIdentifier& given, const CryptoKey& key,
                                 std::string_view usage, const js::BufferSource& data) {
  TRY(check_use(key, TRY(GivenAlgorithm::read(given, {"HMAC"})), usage));
  return primitives::hmac(key.data().hash, key.data().secret, data.bytes());
}

}  // namespace

Result<js::Promise*> encrypt(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                             const js::BufferSource& data) {
  return run_cipher(algorithm, key, /*encrypts=*/true, data);
}

Result<js::Promise*> decrypt(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                             const js::BufferSource& data) {
  return run_cipher(algorithm, key, /*encrypts=*/false, data);
}

Result<js::Promise*> sign(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                          const js::BufferSource& data) {
  return js::resolved_promise(js::to_array_buffer(TRY(authenticate(algorithm, key, "sign", data))));
}

Result<js::Promise*> verify(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                            const js::BufferSource& signature, const js::BufferSource& data) {
  const std::string expected = TRY(authenticate(algorithm, key, "verify", data));
  return js::resolved_promise(primitives::equals_in_constant_time(expected, signature.bytes()));
}

Result<js::Promise*> derive_bits(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                                 std::optional<uint32_t> bits) {
  return js::resolved_promise(js::to_array_buffer(TRY(derive(algorithm, key, "deriveBits", bits))));
}

Result<std::string> derive(const AlgorithmIdentifier& given, const CryptoKey& key, std::string_view usage,
                           std::optional<uint32_t> bits) {
  const auto algorithm = TRY(GivenAlgorithm::read(given, {"PBKDF2", "HKDF"}));
  const std::string hash = TRY(algorithm.hash());
  const std::string salt = TRY(algorithm.bytes("salt"));
  TRY(check_use(key, algorithm, usage));
  if (!bits || *bits % 8 != 0) return fail(DomError::Operation, "The length must be a multiple of 8.");
  const std::string& secret = key.data().secret;
  if (algorithm.name == "HKDF")
    return primitives::hkdf(hash, secret, salt, TRY(algorithm.bytes("info")), *bits / 8);
  return primitives::pbkdf2(hash, secret, salt, TRY(algorithm.number("iterations")), *bits / 8);
}

}  // namespace skiff::web
