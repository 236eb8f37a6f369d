#pragma once

#include <openssl/evp.h>

#include <memory>
#include <string>

#include "base/strings.h"
#include "engine/js/errors.h"

// What the files that call OpenSSL share.
namespace skiff::web::primitives {

// Left to itself it would read its configuration file, which the sandbox forbids.
inline void start_openssl() {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr);
}

inline const EVP_MD* find_hash(const std::string& name) {
  start_openssl();
  return EVP_get_digestbyname(replace_all(name, "-", "").c_str());
}

inline const uint8_t* in(std::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.empty() ? "" : bytes.data());
}
inline uint8_t* out(std::string& bytes) { return reinterpret_cast<uint8_t*>(bytes.data()); }
inline int length_of(std::string_view bytes) { return static_cast<int>(bytes.size()); }

inline std::unexpected<Error> failure(std::string why = "The operation failed.") {
  return fail(DomError::Operation, std::move(why));
}

template <class T>
std::unique_ptr<T, void (*)(T*)> own(T* object, void (*release)(T*)) {
  return {object, release};
}

}  // namespace skiff::web::primitives
