#include "engine/web/crypto/digest.h"

// The newer EVP calls first read OpenSSL's configuration file, which the sandbox forbids.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include "base/strings.h"

namespace skiff::web {
namespace {

template <class Context>
std::string hash(std::string_view bytes, size_t length, int (*init)(Context*),
                 int (*update)(Context*, const void*, size_t), int (*finish)(unsigned char*, Context*)) {
  Context context{};
  std::string digest(length, '\0');
  init(&context);
  update(&context, bytes.data(), bytes.size());
  finish(reinterpret_cast<unsigned char*>(digest.data()), &context);
  return digest;
}

}  // namespace

std::optional<std::string> compute_digest(std::string_view algorithm, std::string_view bytes) {
  const std::string name = to_ascii_upper(algorithm);
  if (name == "SHA-1") return hash(bytes, SHA_DIGEST_LENGTH, SHA1_Init, SHA1_Update, SHA1_Final);
  if (name == "SHA-256") return hash(bytes, SHA256_DIGEST_LENGTH, SHA256_Init, SHA256_Update, SHA256_Final);
  if (name == "SHA-384") return hash(bytes, SHA384_DIGEST_LENGTH, SHA384_Init, SHA384_Update, SHA384_Final);
  if (name == "SHA-512") return hash(bytes, SHA512_DIGEST_LENGTH, SHA512_Init, SHA512_Update, SHA512_Final);
  return std::nullopt;
}

bool matches_integrity(std::string_view bytes, std::string_view metadata) {
  // Only the strongest algorithm that is named counts.
  for (const std::string_view bits : {"512", "384", "256"}) {
    const std::string prefix = concat("sha", bits, '-');
    std::optional<std::string> actual;
    for (const std::string_view item : split_on_whitespace(metadata)) {
      if (!starts_with_ignoring_case(item, prefix)) continue;
      if (!actual) actual = compute_digest(concat("SHA-", bits), bytes);
      const std::string_view expected = item.substr(0, item.find('?')).substr(prefix.size());
      if (base64_decode(replace_all(replace_all(expected, "-", "+"), "_", "/")) == actual) return true;
    }
    if (actual) return false;
  }
  return true;
}

}  // namespace skiff::web
