#pragma once

#include "engine/js/to_js.h"

namespace skiff::web {

// https://w3c.github.io/webcrypto/#cryptokey-interface
class CryptoKey final : public js::Wrappable {
  SKIFF_INTERFACE(CryptoKey);

 public:
  struct Data {
    std::string algorithm;
    // Of an HMAC key.
    std::string hash;
    // Separated by spaces.
    std::string usages;
    std::string secret;
    bool is_extractable = false;
  };

  explicit CryptoKey(Data data) : data_(std::move(data)) {}
  const Data& data() const { return data_; }

  static std::string_view type() { return "secret"; }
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
