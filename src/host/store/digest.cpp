#include "host/store/digest.h"

#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

#include <array>
#include <map>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::store {
namespace {

using Digest = std::array<uint8_t, SHA256_DIGEST_LENGTH>;

std::string hex(uint8_t byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {digits[byte >> 4U], digits[byte & 0xFU]};
}

std::string hex(const Digest& digest) {
  std::string text;
  for (const uint8_t byte : digest) text += hex(byte);
  return text;
}

const uint8_t* bytes_of(std::string_view text) { return reinterpret_cast<const uint8_t*>(text.data()); }

// Json::dump() has no short escapes for backspace and form feed.
std::string canonical_string(std::string_view text) {
  constexpr std::string_view escaped = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  std::string out = "\"";
  for (const char c : to_scalar_values(std::string(text))) {
    if (const size_t index = escaped.find(c); index != std::string_view::npos)
      out += concat('\\', letters[index]);
    else if (static_cast<uint8_t>(c) < ' ')
      out += "\\u00" + hex(static_cast<uint8_t>(c));
    else
      out += c;
  }
  return out + '"';
}

}  // namespace

std::string sha256(std::string_view bytes) {
  Digest digest{};
  SHA256(bytes_of(bytes), bytes.size(), digest.data());
  return hex(digest);
}

std::string hmac_sha256(std::string_view key, std::string_view message) {
  Digest digest{};
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytes_of(message), message.size(),
       digest.data(), nullptr);
  return hex(digest);
}

bool digests_match(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string canonical_json(const Json& value) {
  if (value.is_string()) return canonical_string(value.string());
  if (!value.is_array() && !value.is_object()) return value.dump();
  std::vector<std::string> parts;
  for (const Json& item : value.items()) parts.push_back(canonical_json(item));
  // UTF-8 sorts as its code points do.
  std::map<std::string_view, const Json*> sorted;
  for (const auto& [key, member] : value.members()) sorted.emplace(key, &member);
  for (const auto& [key, member] : sorted)
    parts.push_back(concat(canonical_string(key), ':', canonical_json(*member)));
  return value.is_array() ? concat('[', join(parts, ","), ']') : concat('{', join(parts, ","), '}');
}

}  // namespace skiff::store
