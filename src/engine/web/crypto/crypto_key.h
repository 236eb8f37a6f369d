#pragma once

#include "engine/js/to_js.h"
#include "engine/web/crypto/asymmetric_key.h"

namespace skiff::web {

// https://w3c.github.io/webcrypto/#cryptokey-interface
class CryptoKey final : public js::Wrappable {
  SKIFF_INTERFACE(CryptoKey);

 public:
  struct Data {
    Result<primitives::AsymmetricKey> asymmetric() const {
      return primitives::AsymmetricKey::from_der(material, type == "private");
    }

    std::string algorithm;
    // Of an HMAC or RSA key.
    std::string hash;
    // Separated by spaces.
    std::string usages;
    // A secret key's bytes, or DER.
    std::string material;
    bool is_extractable = false;
    std::string type = "secret";
  };

  explicit CryptoKey(Data data) : data_(std::move(data)) {}
  const Data& data() const { return data_; }

  const std::string& type() const { return data_.type; }
  bool extractable() const { return data_.is_extractable; }
  js::Local algorithm();
  js::Local usages();

  void Trace(js::Visitor* visitor) const override;

 private:
  Data data_;
  js::Value algorithm_;
  js::Value usages_;
};

}  // namespace skiff::web
