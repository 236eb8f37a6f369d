#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace skiff::url {

// https://html.spec.whatwg.org/#concept-origin
class Origin {
 public:
  // A new opaque origin, the same only as its copies.
  Origin();
  // `port` is absent when it is the scheme's default.
  Origin(std::string scheme, std::string host, std::optional<uint16_t> port);

  bool is_opaque() const { return opaque_id_ != 0; }
  const std::string& scheme() const { return scheme_; }
  const std::string& host() const { return host_; }
  std::optional<uint16_t> port() const { return port_; }

  bool is_same_origin(const Origin& other) const { return *this == other; }
  // https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy
  bool is_potentially_trustworthy() const;
  // "null" when opaque.
  std::string serialize() const;

  bool operator==(const Origin&) const = default;

 private:
  uint64_t opaque_id_ = 0;
  std::string scheme_;
  std::string host_;
  std::optional<uint16_t> port_;
};

}  // namespace skiff::url
