#include "engine/web/crypto/primitives.h"

#include <openssl/hmac.h>

#include "engine/web/crypto/openssl.h"

namespace skiff::web::primitives {
namespace {

constexpr size_t block_bytes = 16;
// OpenSSL counts in ints.
constexpr size_t max_bytes = 1U << 30U;

}  // namespace

Result<std::string> aes(const Cipher& cipher, bool encrypts, std::string_view data) {
  if (std::max({data.size(), cipher.iv.size(), cipher.additional_data.size()}) > max_bytes)
    return failure("The data is too long.");
  if (!encrypts && data.size() < cipher.tag_bytes) return failure("The data is shorter than its tag.");
  std::string tag(encrypts ? std::string(cipher.tag_bytes, '\0')
                           : data.substr(data.size() - cipher.tag_bytes));
  if (!encrypts) data.remove_suffix(tag.size());

  start_openssl();
  const EVP_CIPHER* type =
      EVP_get_cipherbyname(concat("AES-", cipher.key.size() * 8, '-', cipher.mode).c_str());
  const auto owner = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* context = owner.get();
  const auto control = [&](int request, int size, void* bytes) {
    return tag.empty() || EVP_CIPHER_CTX_ctrl(context, request, size, bytes) > 0;
  };
  std::string result(data.size() + block_bytes, '\0');
  int written = 0;
  int last = 0;
  const bool has_worked =
      type && EVP_CipherInit_ex(context, type, nullptr, nullptr, nullptr, encrypts) &&
      control(EVP_CTRL_GCM_SET_IVLEN, length_of(cipher.iv), nullptr) &&
      EVP_CipherInit_ex(context, nullptr, nullptr, in(cipher.key), in(cipher.iv), encrypts) &&
      (encrypts || control(EVP_CTRL_GCM_SET_TAG, length_of(tag), tag.data())) &&
      (cipher.additional_data.empty() || EVP_CipherUpdate(context, nullptr, &last, in(cipher.additional_data),
                                                          length_of(cipher.additional_data))) &&
      EVP_CipherUpdate(context, out(result), &written, in(data), length_of(data)) &&
      EVP_CipherFinal_ex(context, out(result) + written, &last) &&
      (!encrypts || control(EVP_CTRL_GCM_GET_TAG, length_of(tag), tag.data()));
  if (!has_worked) return failure();
  result.resize(written + last);
  return encrypts ? std::move(result) + tag : std::move(result);
}

Result<std::string> aes_key_wrap(std::string_view key, bool wraps, std::string_view data) {
  if (data.size() % 8 != 0 || data.size() < (wraps ? 16 : 24) || data.size() > max_bytes)
    return failure("A wrapped key must have a multiple of 8 bytes, and at least 16.");
  start_openssl();
  const EVP_CIPHER* type = EVP_get_cipherbyname(concat("aes", key.size() * 8, "-wrap").c_str());
  const auto context = own(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  std::string result(data.size() + block_bytes, '\0');
  int written = 0;
  if (!type || !EVP_CipherInit_ex(context.get(), type, nullptr, in(key), nullptr, wraps) ||
      EVP_CipherUpdate(context.get(), out(result), &written, in(data), length_of(data)) <= 0)
    return failure();
  return result.substr(0, written);
}

Result<std::string> hmac(const std::string& hash, std::string_view key, std::string_view data) {
  std::string code(EVP_MAX_MD_SIZE, '\0');
  unsigned size = 0;
  const EVP_MD* type = find_hash(hash);
  if (!type || key.size() > max_bytes ||
      !HMAC(type, in(key), length_of(key), in(data), data.size(), out(code), &size))
    return failure();
  return code.substr(0, size);
}

Result<std::string> pbkdf2(const std::string& hash, std::string_view password, std::string_view salt,
                           uint32_t iterations, size_t bytes) {
  if (iterations == 0 || iterations > INT32_MAX) return failure("The number of iterations is out of range.");
  std::string derived(bytes, '\0');
  const EVP_MD* type = find_hash(hash);
  if (!type || std::max(password.size(), salt.size()) > max_bytes) return failure();
  if (bytes > 0 && !PKCS5_PBKDF2_HMAC(reinterpret_cast<const char*>(in(password)), length_of(password),
                                      in(salt), length_of(salt), static_cast<int>(iterations), type,
                                      length_of(derived), out(derived)))
    return failure();
  return derived;
}

// OpenSSL's own refuses an empty secret, and limits `info`. https://www.rfc-editor.org/rfc/rfc5869#section-2
Result<std::string> hkdf(const std::string& hash, std::string_view secret, std::string_view salt,
                         std::string_view info, size_t bytes) {
  const std::string key = TRY(hmac(hash, salt, secret));
  if (bytes > 255 * key.size()) return failure("The length is too great for this hash.");
  std::string derived;
  std::string block;
  for (uint8_t counter = 1; derived.size() < bytes; ++counter) {
    block = TRY(hmac(hash, key, concat(block, info, static_cast<char>(counter))));
    derived += block;
  }
  return derived.substr(0, bytes);
}

bool equals_in_constant_time(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(in(a), in(b), a.size()) == 0;
}

}  // namespace skiff::web::primitives
