#include <openssl/ec.h>
#include <openssl/rsa.h>

#include "engine/web/crypto/asymmetric_key.h"
#include "engine/web/crypto/openssl.h"

namespace skiff::web::primitives {
namespace {

bool begin(decltype(&EVP_DigestSignInit) start, EVP_MD_CTX* context, EVP_PKEY* key,
           const AsymmetricKey::Scheme& scheme) {
  EVP_PKEY_CTX* settings = nullptr;
  if (start(context, &settings, scheme.hash.empty() ? nullptr : find_hash(scheme.hash), nullptr, key) <= 0)
    return false;
  // To OpenSSL a negative length means something else.
  return !scheme.salt_bytes ||
         (*scheme.salt_bytes <= INT32_MAX &&
          EVP_PKEY_CTX_set_rsa_padding(settings, RSA_PKCS1_PSS_PADDING) > 0 &&
          EVP_PKEY_CTX_set_rsa_pss_saltlen(settings, static_cast<int>(*scheme.salt_bytes)) > 0);
}

// The web writes an ECDSA signature as its two numbers, and OpenSSL as DER.
std::string numbers_of_signature(std::string_view der, size_t half) {
  const uint8_t* position = in(der);
  const auto signature = own(d2i_ECDSA_SIG(nullptr, &position, std::ssize(der)), ECDSA_SIG_free);
  std::string bytes(2 * half, '\0');
  BN_bn2binpad(ECDSA_SIG_get0_r(signature.get()), out(bytes), static_cast<int>(half));
  BN_bn2binpad(ECDSA_SIG_get0_s(signature.get()), out(bytes) + half, static_cast<int>(half));
  return bytes;
}

std::string der_of_signature(std::string_view numbers) {
  const int half = length_of(numbers) / 2;
  const auto signature = own(ECDSA_SIG_new(), ECDSA_SIG_free);
  ECDSA_SIG_set0(signature.get(), BN_bin2bn(in(numbers), half, nullptr),
                 BN_bin2bn(in(numbers) + half, half, nullptr));
  std::string der(i2d_ECDSA_SIG(signature.get(), nullptr), '\0');
  uint8_t* position = out(der);
  i2d_ECDSA_SIG(signature.get(), &position);
  return der;
}

}  // namespace

Result<std::string> AsymmetricKey::sign(const Scheme& scheme, std::string_view data) const {
  const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  size_t size = EVP_PKEY_get_size(key_.get());
  std::string signature(size, '\0');
  if (!begin(EVP_DigestSignInit, context.get(), key_.get(), scheme) ||
      EVP_DigestSign(context.get(), out(signature), &size, in(data), data.size()) <= 0)
    return failure();
  signature.resize(size);
  return coordinate_bytes() ? numbers_of_signature(signature, coordinate_bytes()) : signature;
}

bool AsymmetricKey::verify(const Scheme& scheme, std::string_view signature, std::string_view data) const {
  if (coordinate_bytes() && signature.size() != 2 * coordinate_bytes()) return false;
  const std::string given = coordinate_bytes() ? der_of_signature(signature) : std::string(signature);
  const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return begin(EVP_DigestVerifyInit, context.get(), key_.get(), scheme) &&
         EVP_DigestVerify(context.get(), in(given), given.size(), in(data), data.size()) == 1;
}

Result<std::string> AsymmetricKey::run_oaep(bool encrypts, const std::string& hash, std::string_view label,
                                            std::string_view data) const {
  const auto owner = own(EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY_CTX* context = owner.get();
  size_t size = EVP_PKEY_get_size(key_.get());
  std::string result(size, '\0');
  if (label.size() > INT32_MAX || (encrypts ? EVP_PKEY_encrypt_init : EVP_PKEY_decrypt_init)(context) <= 0 ||
      EVP_PKEY_CTX_set_rsa_padding(context, RSA_PKCS1_OAEP_PADDING) <= 0 ||
      EVP_PKEY_CTX_set_rsa_oaep_md(context, find_hash(hash)) <= 0 ||
      (!label.empty() && EVP_PKEY_CTX_set0_rsa_oaep_label(context, OPENSSL_memdup(label.data(), label.size()),
                                                          length_of(label)) <= 0) ||
      (encrypts ? EVP_PKEY_encrypt : EVP_PKEY_decrypt)(context, out(result), &size, in(data), data.size()) <=
          0)
    return failure();
  return result.substr(0, size);
}

Result<std::string> AsymmetricKey::agree(const AsymmetricKey& other) const {
  const auto context = own(EVP_PKEY_CTX_new(key_.get(), nullptr), EVP_PKEY_CTX_free);
  size_t size = EVP_PKEY_get_size(key_.get());
  std::string secret(size, '\0');
  if (EVP_PKEY_derive_init(context.get()) <= 0 ||
      EVP_PKEY_derive_set_peer(context.get(), other.key_.get()) <= 0 ||
      EVP_PKEY_derive(context.get(), out(secret), &size) <= 0)
    return failure();
  return secret.substr(0, size);
}

}  // namespace skiff::web::primitives
