#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/result.h"

struct evp_pkey_st;

namespace skiff::web::primitives {

// A public key or a key pair in OpenSSL. Its family is "RSA", or a curve such as "P-256" or "Ed25519".
class AsymmetricKey {
 public:
  // Big-endian numbers under their names in a JWK. With "d" they make a private key.
  using Parts = std::map<std::string, std::string, std::less<>>;
  struct Scheme {
    // Empty for Ed25519.
    std::string hash;
    // For RSA-PSS.
    std::optional<uint32_t> salt_bytes;
  };

  static Result<AsymmetricKey> generate_rsa(uint32_t bits, std::string_view exponent);
  static Result<AsymmetricKey> generate_on(const std::string& curve);
  // PKCS #8 or SubjectPublicKeyInfo.
  static Result<AsymmetricKey> from_der(std::string_view der, bool is_private);
  static Result<AsymmetricKey> from_parts(const std::string& family, const Parts& parts);
  static Result<AsymmetricKey> from_point(const std::string& curve, std::string_view point);

  std::string family() const;
  int bits() const;
  std::string der(bool is_private) const;
  Parts parts(bool is_private) const;
  std::string point() const;

  Result<std::string> sign(const Scheme& scheme, std::string_view data) const;
  bool verify(const Scheme& scheme, std::string_view signature, std::string_view data) const;
  Result<std::string> run_oaep(bool encrypts, const std::string& hash, std::string_view label,
                               std::string_view data) const;
  Result<std::string> agree(const AsymmetricKey& other) const;

 private:
  explicit AsymmetricKey(evp_pkey_st* key);
  static Result<AsymmetricKey> checked(evp_pkey_st* key, bool is_private);
  // Of a coordinate, on the curves whose points have two. Otherwise 0.
  size_t coordinate_bytes() const;

  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace skiff::web::primitives
