#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

// OpenSSL's symmetric algorithms over byte strings. `hash` is a name such as "SHA-256".
namespace skiff::web::primitives {

struct Cipher {
  // "GCM", "CBC" or "CTR"
  std::string_view mode;
  std::string_view key;
  std::string iv;
  std::string additional_data;
  size_t tag_bytes = 0;
};

Result<std::string> aes(const Cipher& cipher, bool encrypts, std::string_view data);
Result<std::string> aes_key_wrap(std::string_view key, bool wraps, std::string_view data);
Result<std::string> hmac(const std::string& hash, std::string_view key, std::string_view data);
Result<std::string> pbkdf2(const std::string& hash, std::string_view password, std::string_view salt,
                           uint32_t iterations, size_t bytes);
Result<std::string> hkdf(const std::string& hash, std::string_view secret, std::string_view salt,
                         std::string_view info, size_t bytes);
bool equals_in_constant_time(std::string_view a, std::string_view b);

}  // namespace skiff::web::primitives
