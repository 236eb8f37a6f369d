// Making keys, and their formats. asymmetric_operations.cpp uses them.
#include "engine/web/crypto/asymmetric_key.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/param_build.h>
#include <openssl/rsa.h>
#include <openssl/x509.h>

#include "engine/web/crypto/openssl.h"

namespace skiff::web::primitives {
namespace {

// The first two are the public ones.
constexpr auto rsa_parts =
    std::to_array<std::pair<const char*, const char*>>({{"n", OSSL_PKEY_PARAM_RSA_N},
                                                        {"e", OSSL_PKEY_PARAM_RSA_E},
                                                        {"d", OSSL_PKEY_PARAM_RSA_D},
                                                        {"p", OSSL_PKEY_PARAM_RSA_FACTOR1},
                                                        {"q", OSSL_PKEY_PARAM_RSA_FACTOR2},
                                                        {"dp", OSSL_PKEY_PARAM_RSA_EXPONENT1},
                                                        {"dq", OSSL_PKEY_PARAM_RSA_EXPONENT2},
                                                        {"qi", OSSL_PKEY_PARAM_RSA_COEFFICIENT1}});

std::unexpected<Error> bad_key() {
  return fail(DomError::Data, "The key data is not a valid key of that kind.");
}

auto number_of(std::string_view bytes) {
  return own(BN_bin2bn(in(bytes), length_of(bytes), nullptr), BN_free);
}

auto context_for(const std::string& family) {
  start_openssl();
  return own(EVP_PKEY_CTX_new_from_name(nullptr, family.starts_with("P-") ? "EC" : family.c_str(), nullptr),
             EVP_PKEY_CTX_free);
}

std::string number_in(const EVP_PKEY* key, const char* name, size_t least_bytes = 0) {
  BIGNUM* found = nullptr;
  if (!EVP_PKEY_get_bn_param(key, name, &found)) return {};
  const auto number = own(found, BN_clear_free);
  std::string bytes(std::max<size_t>(BN_num_bytes(found), least_bytes), '\0');
  BN_bn2binpad(found, out(bytes), length_of(bytes));
  return bytes;
}

std::string octets_in(const EVP_PKEY* key, const char* name) {
  std::string bytes(256, '\0');
  size_t size = 0;
  EVP_PKEY_get_octet_string_param(key, name, out(bytes), bytes.size(), &size);
  return bytes.substr(0, size);
}

template <class Object>
std::string encode(int (*write)(const Object*, uint8_t**), const Object* object) {
  std::string bytes(std::max(write(object, nullptr), 0), '\0');
  uint8_t* position = out(bytes);
  if (!bytes.empty()) write(object, &position);
  return bytes;
}

// OpenSSL's list of parameters points at their values until it is used.
class KeyBuilder {
 public:
  explicit KeyBuilder(std::string family) : family_(std::move(family)) {
    if (family_.starts_with("P-"))
      OSSL_PARAM_BLD_push_utf8_string(list_.get(), OSSL_PKEY_PARAM_GROUP_NAME, family_.c_str(), 0);
  }

  void add_number(const char* name, std::string_view bytes) {
    OSSL_PARAM_BLD_push_BN(list_.get(), name, numbers_.emplace_back(number_of(bytes)).get());
  }
  void add_octets(const char* name, std::string_view bytes) {
    OSSL_PARAM_BLD_push_octet_string(list_.get(), name, in(bytes), bytes.size());
  }

  // Null if they make no key.
  EVP_PKEY* build(bool is_private) {
    const auto context = context_for(family_);
    const auto parameters = own(OSSL_PARAM_BLD_to_param(list_.get()), OSSL_PARAM_free);
    EVP_PKEY* key = nullptr;
    if (context && parameters && EVP_PKEY_fromdata_init(context.get()) > 0)
      EVP_PKEY_fromdata(context.get(), &key, is_private ? EVP_PKEY_KEYPAIR : EVP_PKEY_PUBLIC_KEY,
                        parameters.get());
    return key;
  }

 private:
  std::string family_;
  decltype(own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free)) list_ =
      own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  std::vector<decltype(number_of(""))> numbers_;
};

}  // namespace

AsymmetricKey::AsymmetricKey(EVP_PKEY* key) : key_(key, EVP_PKEY_free) {}

Result<AsymmetricKey> AsymmetricKey::checked(EVP_PKEY* key, bool is_private) {
  if (!key) return bad_key();
  AsymmetricKey owned(key);
  // OpenSSL's check of an RSA key tests its primes, which takes long.
  if (owned.family() == "RSA") return owned;
  const auto context = own(EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
  if ((is_private ? EVP_PKEY_check(context.get()) : EVP_PKEY_public_check(context.get())) <= 0)
    return bad_key();
  if (owned.coordinate_bytes() == 0) return owned;
  // Exports have whole points, however the key came.
  EVP_PKEY_set_utf8_string_param(key, OSSL_PKEY_PARAM_EC_POINT_CONVERSION_FORMAT, "uncompressed");
  EVP_PKEY_set_int_param(key, OSSL_PKEY_PARAM_EC_INCLUDE_PUBLIC, 1);
  return owned;
}

Result<AsymmetricKey> AsymmetricKey::generate_rsa(uint32_t bits, std::string_view exponent) {
  const auto number = number_of(exponent);
  if (bits < 512 || bits > 16384 || bits % 8 != 0)
    return failure("The modulus must have 512 to 16384 bits, in whole bytes.");
  if (!BN_is_word(number.get(), 3) && !BN_is_word(number.get(), 65537))
    return failure("The exponent must be 3 or 65537.");
  const auto context = context_for("RSA");
  EVP_PKEY* key = nullptr;
  if (!context || EVP_PKEY_keygen_init(context.get()) <= 0 ||
      EVP_PKEY_CTX_set_rsa_keygen_bits(context.get(), static_cast<int>(bits)) <= 0 ||
      EVP_PKEY_CTX_set1_rsa_keygen_pubexp(context.get(), number.get()) <= 0 ||
      EVP_PKEY_generate(context.get(), &key) <= 0)
    return failure();
  return AsymmetricKey(key);
}

Result<AsymmetricKey> AsymmetricKey::generate_on(const std::string& curve) {
  const auto context = context_for(curve);
  EVP_PKEY* key = nullptr;
  if (!context || EVP_PKEY_keygen_init(context.get()) <= 0 ||
      (curve.starts_with("P-") && EVP_PKEY_CTX_set_group_name(context.get(), curve.c_str()) <= 0) ||
      EVP_PKEY_generate(context.get(), &key) <= 0)
    return failure();
  return AsymmetricKey(key);
}

Result<AsymmetricKey> AsymmetricKey::from_der(std::string_view der, bool is_private) {
  start_openssl();
  const uint8_t* position = in(der);
  EVP_PKEY* key = nullptr;
  if (!is_private)
    key = d2i_PUBKEY(nullptr, &position, std::ssize(der));
  else if (const auto info =
               own(d2i_PKCS8_PRIV_KEY_INFO(nullptr, &position, std::ssize(der)), PKCS8_PRIV_KEY_INFO_free))
    key = EVP_PKCS82PKEY(info.get());
  Result<AsymmetricKey> read = checked(key, is_private);
  if (position != in(der) + der.size()) return bad_key();
  return read;
}

Result<AsymmetricKey> AsymmetricKey::from_parts(const std::string& family, const Parts& parts) {
  const bool is_private = parts.contains("d");
  const auto part = [&parts](std::string_view name) {
    const auto found = parts.find(name);
    return found == parts.end() ? std::string_view() : found->second;
  };
  KeyBuilder builder(family);
  const std::string point =
      family.starts_with("P-") ? concat('\4', part("x"), part("y")) : std::string(part("x"));
  if (family == "RSA") {
    for (const auto& [name, parameter] : std::span(rsa_parts).first(is_private ? rsa_parts.size() : 2)) {
      if (part(name).empty()) return bad_key();
      builder.add_number(parameter, part(name));
    }
  } else {
    if (is_private && part("d").size() != part("x").size()) return bad_key();
    builder.add_octets(OSSL_PKEY_PARAM_PUB_KEY, point);
    if (is_private && family.starts_with("P-")) builder.add_number(OSSL_PKEY_PARAM_PRIV_KEY, part("d"));
    if (is_private && !family.starts_with("P-")) builder.add_octets(OSSL_PKEY_PARAM_PRIV_KEY, part("d"));
  }
  return checked(builder.build(is_private), is_private);
}

Result<AsymmetricKey> AsymmetricKey::from_point(const std::string& curve, std::string_view point) {
  KeyBuilder builder(curve);
  builder.add_octets(OSSL_PKEY_PARAM_PUB_KEY, point);
  return checked(builder.build(false), false);
}

std::string AsymmetricKey::family() const {
  for (const char* name : {"RSA", "Ed25519", "X25519"})
    if (EVP_PKEY_is_a(key_.get(), name)) return name;
  std::array<char, 64> group{};
  if (!EVP_PKEY_get_group_name(key_.get(), group.data(), group.size(), nullptr)) return {};
  const char* name = EC_curve_nid2nist(OBJ_txt2nid(group.data()));
  return name ? name : group.data();
}

int AsymmetricKey::bits() const { return EVP_PKEY_get_bits(key_.get()); }

size_t AsymmetricKey::coordinate_bytes() const {
  return EVP_PKEY_is_a(key_.get(), "EC") ? (bits() + 7) / 8 : 0;
}

std::string AsymmetricKey::der(bool is_private) const {
  if (!is_private) return encode<EVP_PKEY>(i2d_PUBKEY, key_.get());
  return encode<PKCS8_PRIV_KEY_INFO>(i2d_PKCS8_PRIV_KEY_INFO,
                                     own(EVP_PKEY2PKCS8(key_.get()), PKCS8_PRIV_KEY_INFO_free).get());
}

AsymmetricKey::Parts AsymmetricKey::parts(bool is_private) const {
  const EVP_PKEY* key = key_.get();
  Parts found;
  if (family() == "RSA") {
    for (const auto& [name, parameter] : std::span(rsa_parts).first(is_private ? rsa_parts.size() : 2))
      found[name] = number_in(key, parameter);
  } else if (const size_t size = coordinate_bytes()) {
    found = {{"x", number_in(key, OSSL_PKEY_PARAM_EC_PUB_X, size)},
             {"y", number_in(key, OSSL_PKEY_PARAM_EC_PUB_Y, size)}};
    if (is_private) found["d"] = number_in(key, OSSL_PKEY_PARAM_PRIV_KEY, size);
  } else {
    found["x"] = octets_in(key, OSSL_PKEY_PARAM_PUB_KEY);
    if (is_private) found["d"] = octets_in(key, OSSL_PKEY_PARAM_PRIV_KEY);
  }
  return found;
}

std::string AsymmetricKey::point() const {
  Parts coordinates = parts(false);
  return concat(coordinate_bytes() ? "\4" : "", coordinates["x"], coordinates["y"]);
}

}  // namespace skiff::web::primitives
