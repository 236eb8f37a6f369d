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

// Absent for HMAC.
Result<std::optional<primitives::AsymmetricKey::Scheme>> read_scheme(const AlgorithmIdentifier& given,
                                                                     const CryptoKey& key,
                                                                     std::string_view usage) {
  const auto algorithm =
      TRY(GivenAlgorithm::read(given, {"HMAC", "RSASSA-PKCS1-v1_5", "RSA-PSS", "ECDSA", "Ed25519"}));
  primitives::AsymmetricKey::Scheme scheme{algorithm.name == "ECDSA" ? TRY(algorithm.hash())
                                                                     : key.data().hash};
  if (algorithm.name == "RSA-PSS") scheme.salt_bytes = TRY(algorithm.number("saltLength"));
  TRY(check_use(key, algorithm, usage));
  if (algorithm.name == "HMAC") return std::nullopt;
  return scheme;
}

Result<std::string> agree(const GivenAlgorithm& algorithm, const CryptoKey& key, std::string_view usage,
                          std::optional<uint32_t> bits) {
  const CryptoKey::Data& other = TRY(algorithm.key("public"))->data();
  TRY(check_use(key, algorithm, usage));
  const primitives::AsymmetricKey own = TRY(key.data().asymmetric());
  if (other.type != "public" || other.algorithm != algorithm.name ||
      TRY(other.asymmetric()).family() != own.family())
    return fail(DomError::InvalidAccess, "The other key must be a public one of the same kind.");
  std::string secret = TRY(own.agree(TRY(other.asymmetric())));
  if (!bits) return secret;
  if (*bits > secret.size() * 8) return fail(DomError::Operation, "The length is too great for this curve.");
  secret.resize((*bits + 7) / 8);
  if (*bits % 8 != 0)
    secret.back() = static_cast<char>(static_cast<uint8_t>(secret.back()) & (0xFF00U >> (*bits % 8)));
  return secret;
}

}  // namespace

Result<std::string> run_cipher(const AlgorithmIdentifier& given, const CryptoKey& key, std::string_view usage,
                               const std::function<std::string_view()>& data) {
  const auto algorithm =
      TRY(GivenAlgorithm::read(given, {"AES-GCM", "AES-CBC", "AES-CTR", "AES-KW", "RSA-OAEP"}));
  const bool encrypts = is_one_of(usage, {"encrypt", "wrapKey"});
  const std::string_view mode = std::string_view(algorithm.name).substr(4);
  TRY(check_use(key, algorithm, usage));
  if (mode == "KW") return primitives::aes_key_wrap(key.data().material, encrypts, data());
  if (mode == "OAEP") {
    const std::string label = TRY(algorithm.bytes("label", ""));
    return TRY(key.data().asymmetric()).run_oaep(encrypts, key.data().hash, label, data());
  }
  primitives::Cipher cipher{mode, key.data().material,
                            TRY(algorithm.bytes(mode == "CTR" ? "counter" : "iv"))};
  if (mode == "GCM") {
    cipher.additional_data = TRY(algorithm.bytes("additionalData", ""));
    const uint32_t tag_bits = TRY(algorithm.number("tagLength", 128));
    if (!std::ranges::contains(std::array{32U, 64U, 96U, 104U, 112U, 120U, 128U}, tag_bits))
      return fail(DomError::Operation, concat("A tag cannot have ", tag_bits, " bits."));
    cipher.tag_bytes = tag_bits / 8;
  } else if (cipher.iv.size() != block_bytes) {
    return fail(DomError::Operation, "The iv or counter must have 16 bytes.");
  }
  if (mode != "CTR") return primitives::aes(cipher, encrypts, data());
  const uint32_t counter_bits = TRY(algorithm.number("length"));
  return run_counter_mode(cipher, counter_bits, data());
}

Result<js::Promise*> encrypt(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                             const js::BufferSource& data) {
  return js::resolved_promise(
      js::to_array_buffer(TRY(run_cipher(algorithm, key, "encrypt", [&] { return data.bytes(); }))));
}

Result<js::Promise*> decrypt(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                             const js::BufferSource& data) {
  return js::resolved_promise(
      js::to_array_buffer(TRY(run_cipher(algorithm, key, "decrypt", [&] { return data.bytes(); }))));
}

Result<js::Promise*> sign(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                          const js::BufferSource& data) {
  const auto scheme = TRY(read_scheme(algorithm, key, "sign"));
  return js::resolved_promise(js::to_array_buffer(
      TRY(scheme ? TRY(key.data().asymmetric()).sign(*scheme, data.bytes())
                 : primitives::hmac(key.data().hash, key.data().material, data.bytes()))));
}

Result<js::Promise*> verify(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                            const js::BufferSource& signature, const js::BufferSource& data) {
  if (const auto scheme = TRY(read_scheme(algorithm, key, "verify")))
    return js::resolved_promise(
        TRY(key.data().asymmetric()).verify(*scheme, signature.bytes(), data.bytes()));
  const std::string expected = TRY(primitives::hmac(key.data().hash, key.data().material, data.bytes()));
  return js::resolved_promise(primitives::equals_in_constant_time(expected, signature.bytes()));
}

Result<js::Promise*> derive_bits(SubtleCrypto&, const AlgorithmIdentifier& algorithm, const CryptoKey& key,
                                 std::optional<uint32_t> bits) {
  return js::resolved_promise(js::to_array_buffer(TRY(derive(algorithm, key, "deriveBits", bits))));
}

Result<std::string> derive(const AlgorithmIdentifier& given, const CryptoKey& key, std::string_view usage,
                           std::optional<uint32_t> bits) {
  const auto algorithm = TRY(GivenAlgorithm::read(given, {"PBKDF2", "HKDF", "ECDH", "X25519"}));
  if (is_one_of(algorithm.name, {"ECDH", "X25519"})) return agree(algorithm, key, usage, bits);
  const std::string hash = TRY(algorithm.hash());
  const std::string salt = TRY(algorithm.bytes("salt"));
  TRY(check_use(key, algorithm, usage));
  if (!bits || *bits % 8 != 0) return fail(DomError::Operation, "The length must be a multiple of 8.");
  const std::string& secret = key.data().material;
  if (algorithm.name == "HKDF")
    return primitives::hkdf(hash, secret, salt, TRY(algorithm.bytes("info")), *bits / 8);
  return primitives::pbkdf2(hash, secret, salt, TRY(algorithm.number("iterations")), *bits / 8);
}

}  // namespace skiff::web
